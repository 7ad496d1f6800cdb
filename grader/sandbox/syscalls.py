"""The system calls that confined code may make. Every other one fails with an error.

Landlock guards the content of files. This closes the rest: sockets, signals, new processes, other
processes' memory and priority, and the modes, owners and times of files.
"""

import errno
import os

import pyseccomp as seccomp
from pyseccomp import EQ, MASKED_EQ, Arg

from grader.machine import memory_file

ALLOWED = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile
    close close_range dup dup2 dup3 pipe pipe2 eventfd2 sendto recvfrom getsockname
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync fdatasync
    brk munmap mremap mprotect madvise msync
    futex set_robust_list rseq set_tid_address sched_yield sched_getaffinity getcpu membarrier
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending
    sigaltstack restart_syscall pause alarm setitimer getitimer
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    getpid gettid getppid getuid geteuid getgid getegid getrlimit getrandom uname sysinfo
    exit exit_group
"""
CLONE_THREAD = 0x10000
MAP_SHARED, MAP_ANONYMOUS = 0x1, 0x20
AF_UNIX, SOCK_STREAM = 1, 1
# F_DUPFD to F_SETFL, the three for record locks, and F_DUPFD_CLOEXEC. F_SETOWN would send signals.
FCNTL = (0, 1, 2, 3, 4, 5, 6, 7, 1030)
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX and FIOCLEX.
IOCTL = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)


def program() -> bytes:
    """The filter as a BPF program, which is built once and then loaded by every worker."""
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: Arg, action: int = seccomp.ALLOW) -> None:
        # A call that this libseccomp or this processor does not know stays forbidden.
        if seccomp._libseccomp.seccomp_syscall_resolve_name(name.encode()) >= 0:
            rules.add_rule(action, name, *conditions)

    for name in ALLOWED.split():
        allow(name)
    # Threads, but no processes. clone3 hides its flags, and C libraries do without it on ENOSYS.
    allow("clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    allow("clone3", action=seccomp.ERRNO(errno.ENOSYS))
    # Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened only for reading.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        allow(name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_WRONLY))
        allow(name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_RDWR))
    # Shared anonymous memory would not count towards the memory limit.
    allow("mmap", Arg(3, MASKED_EQ, MAP_SHARED, 0))
    allow("mmap", Arg(3, MASKED_EQ, MAP_ANONYMOUS, 0))
    # asyncio needs a connected pair. Unlike a datagram pair, it can reach nothing else.
    allow("socketpair", Arg(0, EQ, AF_UNIX), Arg(1, MASKED_EQ, 0xF, SOCK_STREAM))
    allow("prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))
    for command in FCNTL:
        allow("fcntl", Arg(1, EQ, command))
    for request in IOCTL:
        allow("ioctl", Arg(1, EQ, request))

    with memory_file() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
