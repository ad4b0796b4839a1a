"""Cells in a real shell: their outputs, their errors, their parameters, and when they run again."""

import re
import shutil
import sys

import pytest
from PIL import Image

from projects import ANALYSIS, ROOT, contents
from sources import cell, code, ipynb, markdown, qmd

# Python's usual filters, since forked workers inherit ours.
pytestmark = pytest.mark.filterwarnings(
    "default", "ignore::ResourceWarning", "ignore::DeprecationWarning"
)

COUNT = cell("#| include: false\nopen('runs.log', 'a').write('.')")


def runs(project):
    return len((project.folder / "runs.log").read_text())


def failure(project, *arguments):
    run = project.run("build", *arguments, "--only", "html")
    assert run.status == 1
    assert "Traceback" not in run.err
    return run.err


def test_outputs_come_in_order_from_the_files_folder(project):
    project.write("week/helper.py", "def twice(x): return 2 * x")
    project.write("week/n.txt", "21")
    path = qmd(
        project,
        "---\nexecute:\n  echo: false\n---",
        cell("import helper\nn = helper.twice(int(*open('n.txt')))\nprint('A')\ndisplay('B')\nn"),
        cell("'hidden';"),
        cell("_ + 1"),
        cell("import os\nos.write(1, b'from C\\n');"),
        cell("%%capture\nprint('captured')"),
        cell("%precision 2\n%time x = 1 / 3\nfrom IPython.display import *\nclear_output()\nx"),
        cell("h = display('old', display_id=True)"),
        cell("h.update('new')\nimport asyncio, numpy\nawait asyncio.sleep(0, 'awaited')"),
        cell("import warnings\nwarnings.warn('Mind')"),
        "`{python} '*a*'` `{python} Markdown('*b*')` `{python} numpy.float64(0.5)`",
        cell("#| output: asis\nprint('## Made', n)"),
        name="week/lesson.qmd",
    )
    before = contents(path.parent)
    project.build("build", path, "--out", "site", "--no-cache")
    assert project.text("index") == (
        "lesson A 'B' 42 43 from C 0.33 'new' 'awaited' UserWarning: Mind *a* b 0.5 Made 42"
    )
    assert contents(path.parent) == before


@pytest.mark.skipif(sys.platform == "win32", reason="it has no one C library")
def test_what_compiled_code_prints_stays_with_its_cell(project):
    printing = cell(  # to a stream of its own, which PYTHONUNBUFFERED does not reach
        "import ctypes\nc = ctypes.CDLL(None)\nc.fdopen.restype = ctypes.c_void_p\n"
        "c.fputs(b'converged', ctypes.c_void_p(c.fdopen(1, b'w')));"
    )
    path = qmd(project, "---\nexecute:\n  echo: false\n---", printing, "Then", cell("1"))
    project.build("build", path, "--out", "site")
    assert project.text("index") == "lesson converged Then 1"


@pytest.mark.parametrize(
    "start", ["", "%matplotlib widget", "import matplotlib; matplotlib.use('nbagg')"]
)
def test_a_figure_keeps_its_proportions_and_style(project, start):
    drawing = "plt.style.use('dark_background')\nplt.figure(figsize=(8, 2))\nplt.plot([0, 1])"
    ipynb(project, code(f"{start}\nimport matplotlib.pyplot as plt"), code(drawing))
    project.build("lesson.ipynb")
    (file,) = project.site.glob("files/*/*.png")
    with Image.open(file) as picture:
        assert 3 < picture.width / picture.height < 4.5
        assert picture.convert("RGB").getpixel((0, 0)) == (0, 0, 0)
        assert f"width:{picture.width // 2}px" in (project.site / "index.html").read_text()
    assert "Line2D" not in project.text("index")


def test_plotly_is_data_whichever_renderer_is_chosen(project):
    choice = "import plotly.io as pio\npio.renderers.default = 'colab'"
    qmd(project, cell(f"{choice}\npio.show({{'data': [{{'type': 'bar', 'y': [1]}}]}})"))
    project.build("lesson.qmd")
    page = (project.site / "index.html").read_text()
    assert 'class="chart"' in page
    assert "cdn.plot.ly" not in page


@pytest.mark.parametrize(
    "source, message",
    [
        ("x = 1\n\n1 / 0", "line 3: ZeroDivisionError: division by zero\n    1 / 0"),
        ("\n\nx = 1\nx +", "line 4: SyntaxError"),
        ("x = 1\nf()", "line 2: KeyError: 'k'\n    in f(), at: return {}['k']"),
        ("x = 1\n%nothing", "line 2: UsageError"),
        ("%%time\nx = 1\n1 / 0", "line 1: ZeroDivisionError"),
        ("input()", "line 1: StdinNotImplementedError: nobody can answer"),
        ("import sys\nsys.exit(3)", "line 2: SystemExit: 3"),
        ("import os\nos._exit(1)", "line 1: Python itself stopped"),
    ],
)
def test_an_error_names_the_cell_and_the_line(project, source, message):
    ipynb(project, markdown("# A"), code("def f():\n    return {}['k']"), code(source))
    assert failure(project, "lesson.ipynb").startswith(f"error: lesson.ipynb, cell 3, {message}")


def test_an_error_leaves_the_last_site_whole_unless_it_is_allowed(project):
    qmd(project, cell("1"))
    project.build("lesson.qmd")
    before = contents(project.site)
    qmd(
        project,
        cell("1"),
        "`{python} 2`",
        cell("#| label: b\nprint('so far')\n1 / 0"),
        cell("7 * 6"),
    )
    assert failure(project, "lesson.qmd").startswith("error: lesson.qmd:9: in cell 2 (b): ZeroDiv")
    assert contents(project.site) == before
    project.build("lesson.qmd", "--allow-errors")
    assert project.text("index").endswith("so far ZeroDivisionError: division by zero 7 * 6 42")


def test_only_code_and_data_run_cells_and_a_cached_build_equals_a_cold_one(project):
    project.write("n.txt", "1")
    project.write("helper.py", "k = 1")
    reading = "import helper\nprint('sum', int(open('n.txt').read()) + helper.k)"
    reading = f"from importlib.metadata import entry_points\nentry_points()\n{reading}"
    qmd(project, "First", COUNT, cell(reading))
    project.build("lesson.qmd")
    project.write(".ipynb_checkpoints/other.ipynb", "")
    project.write("other.csv", "")
    qmd(project, "Second\n\nand longer", COUNT, cell(f"#| echo: false\n{reading}"))
    project.build("lesson.qmd")
    assert (runs(project), project.text("index")) == (1, "lesson Second and longer sum 2")
    cached = contents(project.site)
    project.build("lesson.qmd", "--no-cache")
    assert (runs(project), contents(project.site)) == (2, cached)
    for name, text, answer in [("n.txt", "2", 3), ("helper.py", "k = 2", 4)]:
        project.write(name, text)
        project.build("lesson.qmd")
        assert project.text("index").endswith(f"sum {answer}")
    qmd(project, COUNT, cell(reading + " or 'other'"))
    project.build("lesson.qmd")
    assert project.text("index").endswith("'other'")


def test_chapters_share_no_state_and_stand_beside_analyses(project):
    project.chapter("# One\n\n{{ figure('line', 'A line.') }} See @sec:c0.", ANALYSIS)
    meddle = (
        "import matplotlib, pandas\nprint(matplotlib.rcParams['lines.linewidth'], 'x' in dir())"
    )
    toml = "[chapters.one]\n"
    for number in range(5):
        text = cell(f"#| echo: false\n{meddle}\nx = matplotlib.rcParams['lines.linewidth'] = 9")
        qmd(project, "# C\n\n@fig-line", text, name=f"{number}/c.qmd")
        toml += f'[chapters.c{number}]\nsource = "{number}/c.qmd"\n'
    project.write("report.toml", toml)
    project.write("1/matplotlibrc", "lines.linewidth: 4")
    project.build()
    assert [project.text(f"c{number}") for number in range(5)] == [
        f"{number + 2} C Figure 1.1 {4.0 if number == 1 else 1.5} False" for number in range(5)
    ]
    assert project.text("one").endswith("See Chapter 2.")


PARAMETERS = "n = 1  # é\nname = 'x'; on = False\nsizes = [\n  1,\n]\ndouble = 2 * n"
SHOW = "print([n, name, on, sizes, double])"


def test_set_overrides_parameters_and_the_page_shows_the_code_that_ran(project):
    ipynb(project, code(PARAMETERS, tags=["parameters"]), code(SHOW))
    given = ["n=2.5", "name=007", "on=true", "sizes=[3,4]"]
    project.build("build", *(f"--set={one}" for one in given), "lesson.ipynb")
    assert project.text("index").endswith("[2.5, '007', True, [3, 4], 5.0]")
    assert "n = 2.5 # é name = '007'; on = True" in project.text("index")
    assert "Did you mean 'name'?" in failure(project, "lesson.ipynb", "--set", "nme=1")
    assert "'n' must be a number" in failure(project, "lesson.ipynb", "--set", "n=many")
    assert "NAME=VALUE" in failure(project, "lesson.ipynb", "--set", "n")


def test_set_reaches_every_chapter_that_has_the_name(project):
    analysis = """
        from dataclasses import dataclass
        from eigenreport import Result

        @dataclass(frozen=True)
        class Options:
            n: int = 1
            name: str = "x"

        def run(context, options):
            return Result({"given": [options.n, options.name]})
    """
    project.chapter(analysis=analysis, toml='[chapters.two]\nsource = "lesson.qmd"\nname = "toml"')
    qmd(project, cell(f"#| tags: [parameters]\n{PARAMETERS}"), cell(SHOW))
    project.build("--set", "n=3", "--set", "one.name=5")
    assert project.results("one")["given"] == [3, "5"]
    assert project.text("two").endswith("[3, 'toml', False, [1], 6]")
    assert "--set m: there is no such option" in failure(project, "--set", "m=3")
    assert "--set n: 'n' must be a whole number" in failure(project, "--set", "one.n=x")
    project.build()
    assert project.results("one")["given"] == [1, "x"]


def test_one_notebooks_site_does_not_replace_anothers(project):
    for name in ("a.md", "b.md"):
        project.write(name, name)
    project.build("a.md")
    assert "holds a report on other inputs" in failure(project, "b.md")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_file_that_a_program_reads_counts(project):
    qmd(project, cell("!cat n.txt"))
    for text in ("one", "two"):
        project.write("n.txt", text)
        project.build("lesson.qmd")
        assert project.text("index").endswith(text)


def test_a_report_becomes_part_of_the_chapter(project):
    shutil.copy(ROOT / "templates/starter/data/seedlings.csv", project.folder)
    call = "eigenreport.report('seedlings.csv', 'line', x='height', y='internode')"
    qmd(
        project,
        cell(f"import eigenreport\nfirst = {call}\nfirst"),
        cell("first"),
        "`{python} first.findings[0]` `{python} len(first.figures)`",
    )
    project.build("lesson.qmd")
    page, text = (project.site / "index.html").read_text(), project.text("index")
    assert "<iframe" not in page
    numbers = re.findall(r"<figcaption>\s*<b>Figure\W(\d+)", page)
    assert numbers == [str(n + 1) for n in range(len(numbers))]
    assert len(numbers) == len(list(project.site.glob("figures/index/*.svg"))) >= 4
    finding = text[: text.rindex(" ")][-40:]
    assert text.count(finding) == 3
