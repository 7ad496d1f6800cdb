"""What leaves the instructor's machine: the students' kit and packages for platforms."""
