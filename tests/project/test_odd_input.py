"""An odd report.toml or file name gets a report or a message, and never a traceback."""

import os
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from eigenreport.project.config import Provenance, Settings
from projects import ROOT, contents

VALUES = [
    *(f'"{text}"' for text in ["", " ", ".", "a/", r"a\u0000b", "~nobody/x", r"\uFFFE", r"a\nb"]),
    *(f'"{text}"' for text in ["x" * 300, "x/" * 3000, "loop", "loop/x", "report.toml", "{{"]),
    *(f'"{text}"' for text in ["templates", "one.md", "a.csv", "a.csv/x", "</style>", "line"]),
    *["0", "-1", "9" * 400, "9" * 5000, "nan", "inf", "true", "2027-01-02", "07:00:00"],
    *["[]", "[[]]", '[1, "a"]', "{}", "{data = 1}", '{data = "a.csv", x = []}', '{"" = ""}'],
    *["[" * 40 + "]" * 40, "[" * 2000 + "]" * 2000, "", '"', "\x01"],
]
KEYS = {
    "": [*vars(Settings()), "chapters", "sources", '""', "a." * 2000 + "a"],
    "[chapters.one]": ["title", "prose", "analysis", "fetched", "fetched.data", "data"],
    "[chapters.line]": ["data", "x", "sheet", "encoding", "header", "fetched", r'"\u0000"'],
    '[sources."a.csv"]': [*vars(Provenance())],
}
ODD_TABLES = ['[chapters."a b"]', "[chapters.One]", '[sources.""]', "[[sources.x]]", "[chapters]"]
TABLE = "x,y\n1,1\n2,3\n3,2\n4,5\n"


def odd_toml(choose):
    tables = {name: {} for name in KEYS if name != "[chapters.line]" or choose.random() < 0.15}
    tables.get("[chapters.line]", {})["data"] = '"a.csv"'
    for name in choose.choices(list(tables), k=choose.choice([1, 1, 2])):
        tables[name][choose.choice(KEYS[name])] = choose.choice(VALUES)
    if choose.random() < 0.1:
        tables[choose.choice(ODD_TABLES)] = {}
    lines = [[name, *map(" = ".join, keys.items())] for name, keys in tables.items()]
    return "\n".join(line for table in lines for line in table)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
def test_any_report_toml(project, seed):
    choose = random.Random(seed)
    project.write("templates/one.md", "# One")
    project.write("a.csv", TABLE)
    Path("loop").symlink_to("loop")
    for _ in range(40):
        project.write("report.toml", odd_toml(choose).encode())
        run = project.run("--only", "html")
        assert (run.status, run.err[:7]) in [(0, ""), (1, "error: ")]
        assert len(run.err.splitlines()) <= 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (r'out = "a\u0000"', "report.toml:2: text cannot hold the character NUL"),
        ("title = " + "9" * 400, "report.toml:2: this number is too large"),
        ("title = " + "[" * 2000 + "]" * 2000, "nested too deeply"),
    ],
    ids=["NUL", "number", "nesting"],
)
def test_an_oddity_is_named(project, line, message):
    project.chapter(toml=f"# First\n{line}")
    assert message in project.error()


@pytest.fixture
def latin(project):
    """A name as an old system would have saved it."""
    try:
        name = os.fsdecode(b"caf\xe9")
        Path(name).mkdir()
    except (OSError, UnicodeError):
        pytest.skip("this file system takes only Unicode names")
    return name


def assert_is_utf_8(site):
    for name, content in contents(site).items():
        name.encode()
        if name.endswith((".html", ".csv", ".json", ".js", ".svg")):
            assert "\\udc" not in content.decode()


@pytest.mark.parametrize("command", ["line", "pca"])
def test_a_data_file_whose_name_is_not_utf_8(project, latin, command):
    data = shutil.copy(ROOT / "templates/starter/data/seedlings.csv", f"{latin}/{latin}.csv")
    flags = {"line": ["--author", latin], "pca": []}[command]
    project.build(command, data, "--out", f"{latin}/site", *flags, pdf=command == "line")
    assert_is_utf_8(Path(latin, "site"))
    assert "caf\ufffd.csv" in Path(latin, "site/about.html").read_text(encoding="utf-8")
    assert "does not exist" in project.error(command, f"{latin}/{latin}.tsv", "--out", "other")


def test_pictures_whose_names_are_not_utf_8(project, latin):
    pixels = np.random.default_rng(0).integers(255, size=(6, 9, 9), dtype="uint8")
    for number, picture in enumerate(pixels):
        path = project.write(f"{latin}/{latin}{number % 2}/{latin}{number}.png", b"")
        Image.fromarray(picture).save(path)
    project.build("faces", latin)
    assert_is_utf_8(project.site)


def test_a_project_whose_folder_is_not_utf_8(project, latin):
    project.folder /= latin
    project.write(f"data/{latin}.txt", "1")
    analysis = """
        from pathlib import Path
        from eigenreport import Result

        def run(context, options):
            sizes = {path.name: int(path.read_text()) for path in Path("data").iterdir()}
            return Result({"sizes": sizes})
    """
    project.chapter('# One\n\n{{ sizes|listing }} {{ code("run") }}', analysis)
    project.build("build", latin, pdf=True)
    assert "Nothing has changed" in project.build("build", latin, pdf=True).out
    assert_is_utf_8(project.folder / "site")
    project.write("templates/one.md", "{{ nothing }}")
    assert "one.md:1" in project.error("build", latin)
