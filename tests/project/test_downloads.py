"""`--fetch` against a server on the loopback address."""

import hashlib
import io
import threading
import tomllib
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import xlwt

from eigenreport.model.errors import ReportError
from eigenreport.project import downloads
from eigenreport.project.config import Provenance
from eigenreport.project.downloads import fetch, is_sound
from eigenreport.project.studies import claim, find_study
from eigenreport.storage import locations
from projects import contents, results_of

STUDY = b"x,y\n1,2\n2,4\n3,7\n4,8\n"
SHA256 = hashlib.sha256(STUDY).hexdigest()


def zipped_workbook(last):
    workbook, saved, archive = xlwt.Workbook(), io.BytesIO(), io.BytesIO()
    sheet = workbook.add_sheet("data")
    for row, cells in enumerate([["id", "a", "b"], ["p", 1.5, ""], ["q", 2, last]]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    workbook.save(saved)
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("folder/study.xls", saved.getvalue())
    return archive.getvalue()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("EIGENREPORT_DATA", str(tmp_path / "studies"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    files = {
        "/good": STUDY,
        "/other": b"<html>Moved",
        "/second": STUDY + b"5,5\n",
        "/login": b"\xef\xbb\xbf\n<!-- portal -->\n<!DOCTYPE html>\n<title>Sign in</title>",
        "/empty": b"",
        "/cut": STUDY[:5],
        "/good.zip": zipped_workbook(3),
        "/wrong.zip": zipped_workbook(4),
        "/broken.zip": b"PK no",
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            listener.requests += 1
            body = files.get(self.path, b"")
            self.send_response(200 if self.path in files else 404)
            self.send_header("Content-Length", str(len(STUDY if self.path == "/cut" else body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as listener:
        listener.requests, listener.url = 0, f"http://127.0.0.1:{listener.server_port}"
        thread = threading.Thread(target=listener.serve_forever, args=[0.01])
        thread.start()
        yield listener
        listener.shutdown()
        thread.join()


def test_a_study_is_fetched_once_and_used_from_then_on(project, server):
    project.write("offline.csv", "x,y\n1,1\n2,3\n3,2\n")
    project.write(
        "report.toml",
        f"""
        [chapters.line]
        data = "offline.csv"
        fetched.data = "study.csv"
        [sources."study.csv"]
        url = "{server.url}/good"
        sha256 = "{SHA256}"
        """,
    )
    project.build()
    assert (server.requests, project.results("line")["n_samples"]) == (0, 3)
    for arguments in (["--fetch"], ["--fetch"], []):
        project.build(*arguments)
        assert (server.requests, project.results("line")["n_samples"]) == (1, 4)

    project.write("studies/study.csv", STUDY + b"5,5\n")
    assert "is damaged" in project.error()
    project.build("--fetch")
    assert (project.folder / "studies/study.csv").read_bytes() == STUDY


def test_a_workbook_is_unpacked_and_checked_by_its_content(tmp_path, server):
    source = Provenance(url=f"{server.url}/good.zip", shape=(2, 3), empty_cells=1, total=6.5)
    fetch({"study.xls": source})
    assert (tmp_path / "studies/study.xls").read_bytes().startswith(b"\xd0\xcf")


def fetching(project, folder, url):
    """Write a project on an unchecked download. Returns a way to build it and count its rows."""
    project.write(f"{folder}/offline.csv", "x,y\n1,1\n2,3\n3,2\n")
    chapter = '[chapters.line]\ndata = "offline.csv"\nfetched.data = "data.csv"'
    project.write(f"{folder}/report.toml", f'{chapter}\n[sources."data.csv"]\nurl = "{url}"')

    def rows(*flags):
        project.build("build", folder, *flags)
        return results_of(project.folder / folder / "site")["line"]["n_samples"]

    return rows


def test_two_projects_downloads_of_one_name_stay_apart(project, server):
    first = fetching(project, "first", f"{server.url}/good")
    second = fetching(project, "second", f"{server.url}/second")
    assert [first("--fetch"), second(), second("--fetch"), first(), second()] == [4, 3, 5, 4, 5]
    assert [first("--fetch"), second("--fetch"), server.requests] == [4, 5, 2]


def test_two_versions_from_one_address_stay_apart(server):
    old = Provenance(url=f"{server.url}/good", sha256=hashlib.sha256(b"x\n1\n").hexdigest())
    claim("data.csv", old).write_bytes(b"x\n1\n")
    new = Provenance(url=old.url, sha256=SHA256)
    fetch({"data.csv": new})
    assert [find_study("data.csv", one).read_bytes() for one in (old, new)] == [b"x\n1\n", STUDY]


def test_a_file_placed_by_hand_is_used_and_never_overwritten(project, server):
    placed = project.write("studies/data.csv", STUDY + b"5,5\n6,1\n")
    walled = fetching(project, "walled", f"{server.url}/login")
    other = fetching(project, "other", f"{server.url}/good")
    assert [walled(), walled("--fetch"), other("--fetch"), walled()] == [6, 6, 4, 6]
    fetch({"data.csv": Provenance(url=f"{server.url}/good", sha256=SHA256)})
    assert placed.read_bytes().endswith(b"6,1\n")


def test_an_unchecked_file_of_unknown_origin_in_the_users_cache_is_not_used(tmp_path, monkeypatch):
    monkeypatch.delenv("EIGENREPORT_DATA", raising=False)
    monkeypatch.setattr(locations, "user_cache", lambda: tmp_path)
    (tmp_path / "data.csv").write_bytes(STUDY)
    url = "http://127.0.0.1/never-asked"
    assert find_study("data.csv", Provenance(url=url)) is None
    assert find_study("data.csv", Provenance(url=url, sha256=SHA256)) == tmp_path / "data.csv"


@pytest.mark.parametrize("path", ["/other", "/login", "/empty", "/cut", "/second"])
def test_what_cannot_be_the_data_is_refused_even_unchecked(tmp_path, server, monkeypatch, path):
    monkeypatch.setattr(downloads, "MOST_BYTES", len(STUDY) if path == "/second" else 1000)
    with pytest.raises(ReportError, match="Could not fetch"):
        fetch({"data.csv": Provenance(url=server.url + path)})
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("path", ["/missing", "/other", "/cut", "/wrong.zip", "/broken.zip"])
def test_a_bad_download_says_what_to_place_where_and_leaves_nothing(tmp_path, server, path):
    checks = (
        {"shape": (2, 3), "empty_cells": 1, "total": 6.5} if "zip" in path else {"sha256": SHA256}
    )
    with pytest.raises(ReportError) as error:
        fetch({"study.xls": Provenance(url=server.url + path, **checks)})
    assert server.url + path in str(error.value)
    assert str(tmp_path / "studies" / "study.xls") in str(error.value)
    assert contents(tmp_path) == {}


def test_the_books_checks_accept_the_real_studies(root, studies):
    sources = tomllib.loads((root / "report.toml").read_text(encoding="utf-8"))["sources"]
    for name in ("Data_Cortex_Nuclear.xls", "exp_data.csv"):
        source = Provenance(**sources[name] | {"shape": tuple(sources[name].get("shape", ()))})
        assert is_sound((studies / name).read_bytes(), source)
        assert not is_sound((studies / name).read_bytes()[:-20_000], source)
