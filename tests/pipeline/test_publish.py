"""A build never harms the last good site, or a file that it did not write."""

import errno
import itertools
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from eigenreport.model.errors import ReportError
from eigenreport.pipeline.publishing import publish as publishing
from eigenreport.pipeline.publishing.origin import Origin
from projects import contents

OLD = {"index.html": b"old", "same.css": b"same", "gone/a.csv": b"gone"}
NEW = {"index.html": b"new", "same.css": b"same", "added/b.csv": b"added"}


def publish(files, out, **more):
    return publishing.publish(files, out, Origin("a.csv"), **more)


class Killed(BaseException):
    pass


def site(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith(".")}


def fail_at(monkeypatch, method, count, error):
    calls, real = itertools.count(), getattr(Path, method)

    def failing(*arguments):
        if next(calls) == count:
            raise error
        return real(*arguments)

    monkeypatch.setattr(Path, method, failing)


def test_stale_files_go_and_strangers_stay(tmp_path):
    publish(OLD, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    publish(NEW, tmp_path)
    assert site(tmp_path) == NEW | {"CNAME": b"mine"}
    assert not (tmp_path / "gone").exists()


@pytest.mark.parametrize("name", ["index.html", "added"])
def test_a_collision_is_refused_and_leaves_no_trace(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(ReportError, match=name):
        publish(NEW, tmp_path)
    assert list(tmp_path.iterdir()) == [tmp_path / name]


def test_a_file_that_was_edited_since_is_neither_replaced_nor_deleted(tmp_path):
    publish(OLD, tmp_path)
    (tmp_path / "gone/a.csv").write_bytes(b"my notes")
    with pytest.raises(ReportError, match=r"a\.csv"):
        publish(OLD, tmp_path)
    publish(NEW, tmp_path)
    assert (tmp_path / "gone/a.csv").read_bytes() == b"my notes"


@pytest.mark.parametrize("count", range(4))
def test_a_full_disk_leaves_the_old_site_whole(tmp_path, monkeypatch, count):
    publish(OLD, tmp_path)
    before = contents(tmp_path)
    fail_at(monkeypatch, "write_bytes", count, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(OSError, match="No space"):
        publish(NEW, tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("count", range(4))
def test_the_next_build_mends_one_that_was_killed_in_the_move(tmp_path, monkeypatch, count):
    publish(OLD, tmp_path)
    fail_at(monkeypatch, "replace", count, Killed)
    with pytest.raises(Killed):
        publish(NEW, tmp_path)
    assert all(data in (OLD.get(name), NEW.get(name)) for name, data in site(tmp_path).items())
    publish({"index.html": b"third"}, tmp_path)
    assert site(tmp_path) == {"index.html": b"third"}


def test_an_interrupt_in_the_move_undoes_it(tmp_path, monkeypatch):
    publish(OLD, tmp_path)
    fail_at(monkeypatch, "replace", 2, KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        publish(NEW, tmp_path)
    assert site(tmp_path) == OLD


@pytest.mark.parametrize(
    ("method", "locked"),
    [("replace", "index.html"), ("replace", "added/b.csv"), ("unlink", "gone/a.csv")],
)
def test_a_file_that_is_held_open_leaves_the_old_site_whole(tmp_path, monkeypatch, method, locked):
    publish(OLD, tmp_path)
    before, real = contents(tmp_path), getattr(Path, method)

    def refusing(*paths, **more):
        if tmp_path / locked in paths:
            raise PermissionError(errno.EACCES, "It is in use by another process")
        return real(*paths, **more)

    monkeypatch.setattr(Path, method, refusing)
    with pytest.raises(ReportError, match=f"{Path(locked).name} cannot be replaced: It is in use"):
        publish(NEW, tmp_path)
    assert contents(tmp_path) == before
    assert not (tmp_path / "added").exists()


def test_the_next_build_mends_one_that_was_killed_while_undoing(tmp_path, monkeypatch):
    publish(OLD, tmp_path)
    fail_at(monkeypatch, "replace", 2, KeyboardInterrupt)
    fail_at(monkeypatch, "replace", 4, Killed)
    with pytest.raises(Killed):
        publish(NEW, tmp_path)
    publish({"index.html": b"third"}, tmp_path)
    assert site(tmp_path) == {"index.html": b"third"}


def test_an_input_is_neither_removed_nor_replaced_even_behind_a_link(tmp_path):
    out, link = tmp_path / "site", tmp_path / "link"
    publish(OLD, out)
    link.symlink_to(out)
    with pytest.raises(ReportError, match=r"its own input, .*index\.html"):
        publish(NEW, out, inputs=[link / "index.html"])
    assert site(out) == OLD
    publish(NEW, out, inputs=[link / "gone/a.csv", link / "same.css"])
    publish(NEW, out)  # the file is the user's from then on
    assert site(out) == NEW | {"gone/a.csv": b"gone"}


def test_builds_at_once_do_not_mix(tmp_path):
    sites = [{f"{page}.html": bytes([build]) for page in range(build, 40)} for build in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(publish, sites, [tmp_path] * 6))
    assert site(tmp_path) in sites


def test_a_failed_build_keeps_the_last_good_site(project):
    project.chapter().build()
    before = contents(project.site)
    project.write("templates/one.md", "{{ nothing }}")
    project.error()
    assert contents(project.site) == before


def test_the_project_folder_itself_is_a_safe_place_for_the_site(project):
    before = contents(project.chapter().folder)
    project.build("--out", ".")
    project.build("--out", ".", "--title", "Again")
    assert before.items() <= contents(project.folder).items()
