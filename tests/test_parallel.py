"""Which cores the processes of a run may use."""

import os
from contextlib import nullcontext

from grader.machine import core_numbers, cores
from grader.parallel import in_parallel


def where(job):
    if job == "die":
        os._exit(1)
    return tuple(core_numbers())


def places(jobs):
    return [place for _, place in in_parallel(lambda: nullcontext(where), jobs, cores())]


def test_a_full_run_gives_each_process_a_core_of_its_own():
    assert sorted(places(range(cores()))) == [(core,) for core in core_numbers()]


def test_a_run_that_leaves_cores_idle_is_placed_by_the_system():
    assert places(range(cores() - 1)) == [tuple(core_numbers())] * (cores() - 1)


def test_a_process_that_dies_hands_its_core_on():
    found = places(["die"] * cores() + ["live"] * 3)
    assert [len(place) for place in found if place] == [1, 1, 1]
