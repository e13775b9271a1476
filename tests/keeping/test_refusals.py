"""A file that cannot be replaced, a name that looks like an answer, and a download that fails."""

import errno
import hashlib
import os
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

import pytest

from tests.app.driving import opened, settled
from tests.authorship.conftest import canon
from tests.generated import make, write_study
from tests.keeping.conftest import as_json
from workbench import InputError, open_study
from workbench.study.labels.edits import rename_partition, set_label
from workbench.study.study import Study


@pytest.fixture
def held_open(monkeypatch):
    """The names of files that cannot be replaced, as on Windows while Excel has them open."""
    names, replace = set(), Path.replace

    def refusing(draft, target):
        if Path(target).name in names:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    return names


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def study(tmp_path):
    study = Study(write_study(tmp_path / "study", make(works=3))).load()
    study.edit(set_label, "genre", "ann-1", "ode")
    return study


@pytest.mark.parametrize("name", ["analyst.csv", "study.toml"])
def test_a_refused_rename_changes_neither_file_nor_the_journal(study, held_open, name):
    before = contents(study.folder)
    held_open.add(name)
    with pytest.raises(InputError, match=f"{name}: .*as it was.*open in Excel"):
        study.edit(rename_partition, "genre", "kind")
    assert contents(study.folder) == before
    held_open.clear()
    study.edit(rename_partition, "genre", "kind")
    now = Study(study.folder).load().snapshot
    assert (now.targets[0].rivals, len(now.history.done), now.problems) == (("kind",), 2, [])


def test_an_edit_that_cannot_be_taken_back_is_finished_later(study, held_open, monkeypatch):
    refusing = Path.replace

    def once(draft, target):
        moved = refusing(draft, target)
        held_open.update(["analyst.csv", "study.toml"])
        return moved

    with monkeypatch.context() as patch, pytest.raises(InputError, match="half made"):
        patch.setattr(Path, "replace", once)
        study.edit(rename_partition, "genre", "kind")
    held_open.clear()
    now = Study(study.folder).load().snapshot
    assert (now.targets[0].rivals, "kind" in now.labels.analyst) == (("kind",), True)


def test_a_command_names_the_open_file(study, held_open, cli):
    before = contents(study.folder)
    held_open.add("study.toml")
    code, _, errors = cli("fetch", study.folder, "--controls", study.folder / "texts")
    assert (code, "close it and try again" in errors) == (2, True)
    assert contents(study.folder) == before


async def test_the_app_names_the_open_sheet_and_goes_on(study, held_open):
    async with opened(study.folder) as pilot:
        before = contents(study.folder)
        held_open.add("analyst.csv")
        await pilot.press("u")
        assert "open in Excel" in " ".join((await settled(pilot)).replace("▌", " ").split())
        assert contents(study.folder) == before
        held_open.clear()
        await pilot.press("u")
        await settled(pilot)
        assert pilot.app.snapshot.labels.analyst["genre"]["ann-1"] == "tale"


@pytest.mark.parametrize("name", ["none", "unsure"])
def test_an_authors_name_is_not_taken_for_an_answer(tmp_path, cli, name):
    made = canon()
    authors = made.sheet["author"]
    authors |= {text: name for text, author in authors.items() if author == "ann"}
    folder, texts = write_study(tmp_path / "study", made, runs=""), ("true", "outside", "bob-1")
    printed = as_json(cli("attribute", folder, *texts, "--json"))["texts"]
    assert [row["answer"] for row in printed] == [f"{name} (author)", "none", "bob"]
    expected = [("named", name), ("none", None), ("named", "bob")]
    assert [(row["outcome"], row["author"]) for row in printed] == expected
    assert open_study(folder).attribute("true")[0]["outcome"] == "named"
    assert f"{name} (author)" in cli("attribute", folder, "true")[1]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = (
            self.server.replies.pop(0) if self.server.replies else (200, {}, b"x")
        )
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def fetch(tmp_path, cli, monkeypatch):
    """Fetch one file from a local server that first gives these replies. Returns the errors."""
    for name in [name for name in os.environ if name.lower().endswith(("_proxy", "_ca_bundle"))]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("workbench.study.texts.download.BACKOFF", 0)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def run(*replies, scheme="http"):
            server.replies = list(replies)
            (tmp_path / "study.toml").write_text(
                f"language = 'en'\n[[text]]\nid = 'a'\nurl = '{scheme}://{run.address}/a.txt'\n"
                f"sha256 = '{hashlib.sha256(b'x').hexdigest()}'\n"
            )
            code, _, errors = cli("fetch", tmp_path)
            return errors if code else ""

        run.address = f"127.0.0.1:{server.server_port}"
        yield run
        server.shutdown()


@pytest.mark.parametrize("status", [403, 429, 503])
@pytest.mark.parametrize("pause", ["0.05", "0", "soon", "-1"])
def test_a_pause_is_taken_however_it_is_written(fetch, status, pause):
    assert fetch((status, {"Retry-After": pause}, b"")) == ""


def test_a_long_pause_with_a_fraction_is_told(fetch):
    assert "a pause of 10 minutes" in fetch((429, {"Retry-After": "600.5"}, b""))


def test_a_rate_limit_is_told_from_a_refusal(fetch):
    limit = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": int(time.time()) + 3610}
    assert "Try again in 60 minutes" in fetch((403, limit, b""))
    assert "Try again in a few" in fetch((403, {}, b"API rate limit exceeded"))
    assert "refused access" in fetch((403, {"X-RateLimit-Remaining": "59"}, b"Forbidden"))


@pytest.mark.skipif(bool(find_spec("socks")), reason="PySocks is installed")
@pytest.mark.parametrize("variable", ["ALL_PROXY", "http_proxy"])
def test_a_socks_proxy_needs_its_package(fetch, monkeypatch, variable):
    monkeypatch.setenv(variable, f"socks5h://me:secret@{fetch.address}")
    said = fetch()
    assert ("pip install PySocks" in said, "secret" in said) == (True, False)


def test_a_mistyped_proxy_is_not_blamed_on_the_url(fetch, monkeypatch):
    monkeypatch.setenv("http_proxy", f"htp://{fetch.address}")
    assert "the proxy's address is not usable" in fetch()


@pytest.mark.parametrize("variable", ["REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"])
def test_a_missing_or_empty_certificate_bundle_is_named(fetch, monkeypatch, tmp_path, variable):
    monkeypatch.setenv(variable, str(bundle := tmp_path / "bundle.pem"))
    assert f"{bundle}, does not exist. Correct {variable}" in fetch(scheme="https")
    bundle.write_text("no certificate")
    assert f"{bundle}, holds no certificate" in fetch(scheme="https")
