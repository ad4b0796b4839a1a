import os
from functools import partial

import pytest

from eigenreport.pipeline.processes.sharing import side_by_side
from eigenreport.pipeline.processes.workers import CAN_FORK, Workers


def in_a_worker(first, second):
    found = {}
    with Workers() as workers:
        workers.run({"jobs": partial(side_by_side, first, second)}, found.__setitem__)
    return found["jobs"]


def test_results_keep_their_order_and_the_first_come_from_a_copy():
    theirs, one, ours, two = in_a_worker([os.getpid, int], [os.getpid, str])
    assert (one, two) == (0, "")
    assert (theirs != ours) == CAN_FORK


def test_a_job_that_fails_in_the_copy_is_explained():
    with pytest.raises(RuntimeError, match="invalid literal"):
        in_a_worker([partial(int, "x")], [str])
