"""Each limit, at its real size, gives its message through the command."""

import pytest

from oversized import CASES

# These take seconds to make or to unpack, so only the benchmark has them.
SLOW = ("zip", "Folder", "50,001", ".npz", "304 million", "Feather", "30 million", "PDF")


@pytest.mark.parametrize("name", [name for name in CASES if not any(it in name for it in SLOW)])
def test_an_oversized_input(project, name):
    make, message = CASES[name]
    assert message in project.error(*make())
