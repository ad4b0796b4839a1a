import pytest

from eigenreport.document.listings import source_of
from eigenreport.model.errors import ReportError

MODULES = {
    "": "def run():\n    return 1\n",
    "steps": "def run():\n    return 2\n\ndef first():\n    pass\n\ndef both():\n    pass\n",
    "more.steps": "def both():\n    pass\n",
}


def test_a_bare_name_is_the_analysis_own_or_else_that_of_its_one_module():
    assert source_of("run", MODULES).endswith("return 1")
    assert source_of("steps:run", MODULES).endswith("return 2")
    assert source_of("first", MODULES) == "def first():\n    pass"


def test_a_name_that_two_modules_define_must_say_which():
    with pytest.raises(ReportError, match=r"'steps:both' and 'more\.steps:both'"):
        source_of("both", MODULES)
