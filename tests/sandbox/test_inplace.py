import time

from grader.catalogue import Catalogue
from grader.course.course import Course
from grader.sandbox.inplace import answers_in_place
from grader.sandbox.runner import Stopped
from tests.small_course import COURSE


def test_code_that_goes_on_too_long_is_stopped_at_its_case(write, tmp_path):
    (task,) = Catalogue(Course.find(write(tmp_path, COURSE))).homework("variance").cases.tasks
    seen = []

    def slow_on_the_third(x):
        seen.append(x)
        end = time.monotonic() + 60
        while len(seen) == 3 and time.monotonic() < end:
            pass

    assert answers_in_place(task, slow_on_the_third, 0.2, {}) == Stopped("time", 0.2, 0, 2)
