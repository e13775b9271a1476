"""What goes wrong is explained, with a way on."""

import errno
import fcntl
import hashlib
import ssl
import subprocess
import sys
from contextlib import nullcontext
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
import requests
from textual import events
from textual.widgets import OptionList

from tests.app.driving import opened, screen, settled, until
from tests.generated import make, prose, words
from tests.generated import write_study as write
from workbench.tui.base_app import BaseApp
from workbench.tui.dialogs import Choose, ChooseMany

TEI = "<TEI><text><body><p>{}</p></body></text></TEI>"


@pytest.mark.parametrize(
    "burst", ["a a enter enter enter", "q enter", "a pagedown", "4 n escape escape n"]
)
async def test_keys_that_arrive_together(tmp_path, burst):
    async with opened(write(tmp_path), "2") as pilot:
        for key in burst.split():
            event = events.Key(key, key if len(key) == 1 else None)
            event.set_sender(pilot.app)
            pilot.app.post_message(event)
        await pilot.pause(0.5)
        if "q" not in burst:
            await settled(pilot)
    assert pilot.app.return_code in (None, 0)


@pytest.mark.parametrize("kind", [Choose, ChooseMany])
@pytest.mark.parametrize("room", [True, False])
async def test_a_list_is_paged_only_if_it_has_room(kind, room):
    async with BaseApp().run_test() as pilot:
        if not room:
            pilot.app.stylesheet.add_source("OptionList { max-height: 0 !important; }")
        await pilot.app.push_screen(kind("Which?", {"a": "Ann", "b": "Bob"}))
        await pilot.pause()
        await pilot.press("pagedown")
        await until(pilot, lambda: not pilot.app.typing_ahead)
        assert pilot.app.screen.query_one(OptionList).highlighted == (1 if room else 0)


async def test_keys_typed_ahead_reach_the_dialog_that_the_first_one_opens(tmp_path):
    async with opened(write(tmp_path), "2") as pilot:
        for key in ["a", *"genre", "enter", *"era", "enter"]:
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await pilot.pause(0.1)
        await settled(pilot)
    assert ",era" in (tmp_path / "labels/analyst.csv").read_text()


async def test_an_editor_that_cannot_be_executed(tmp_path, monkeypatch):
    (editor := tmp_path / "editor").write_bytes(b"\0not a program")
    editor.chmod(0o755)
    monkeypatch.setenv("VISUAL", str(editor))
    async with opened(write(tmp_path / "study")) as pilot:
        monkeypatch.setattr(pilot.app, "suspend", nullcontext)
        await pilot.press("e")
        await settled(pilot)
        assert "could not be run" in " ".join(screen(pilot.app).replace("▌", "").split())


@pytest.mark.parametrize(
    "doctype", ['SYSTEM "{}"', '[<!ENTITY % outside SYSTEM "{}"> %outside;]'], ids=["dtd", "entity"]
)
def test_a_file_that_xml_names_is_never_read(tmp_path, said, doctype):
    (other := tmp_path / "other.dtd").write_text("<! this would not parse")
    head = f"<!DOCTYPE TEI {doctype.format(other)}>"
    (tmp_path / "a.xml").write_text(head + TEI.format("Here it begins. " + prose(words(400))))
    (tmp_path / "study.toml").write_text("language = 'en'\n[[text]]\nid = 'a'\npath = 'a.xml'")
    assert "Here it begins" in said("verify", tmp_path)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        refusals = self.server.refusals.get(self.path, [])
        self.send_response(refusals.pop() if refusals else 200)
        self.send_header("Retry-After", "0")
        self.send_header("Content-Length", len(self.path))
        self.end_headers()
        self.wfile.write(self.path.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """With a study in `tmp_path` of its three files."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.refusals = [], {}
        entries = (
            f"[[text]]\nid = '{name}'\nurl = 'http://127.0.0.1:{server.server_port}/{name}'\n"
            f"sha256 = '{hashlib.sha256(f'/{name}'.encode()).hexdigest()}'\n"
            for name in "abc"
        )
        (tmp_path / "study.toml").write_text("language = 'en'\n" + "".join(entries))
        monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_busy_server_is_asked_again(tmp_path, server, cli):
    server.refusals["/b"] = [503, 429]
    assert (cli("fetch", tmp_path)[0], server.asked) == (0, ["/a", "/b", "/b", "/b", "/c"])


def test_a_fetch_goes_on_past_a_failure_and_resumes(tmp_path, server, said, cli):
    server.refusals["/a"] = [503] * 6
    assert "2 of 3 files are here" in said("fetch", tmp_path)
    server.asked.clear()
    assert (cli("fetch", tmp_path)[0], server.asked) == (0, ["/a"])


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        (requests.exceptions.SSLError(ssl.SSLCertVerificationError()), "REQUESTS_CA_BUNDLE"),
        (requests.exceptions.ProxyError(), "HTTPS_PROXY"),
    ],
)
def test_each_failure_has_its_own_remedy(tmp_path, server, said, monkeypatch, error, remedy):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", refuse)
    assert remedy in said("fetch", tmp_path)


def test_a_file_system_without_locks(tmp_path, said, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    folder = write(tmp_path, verified=False)
    monkeypatch.setattr(fcntl, "flock", refuse)
    assert "Copy the study to a local disk" in said("verify", folder, "--accept")


def test_texts_that_are_too_short_are_not_said_to_lack_labels(tmp_path, said):
    printed = said("run", write(tmp_path, make(length=200)))
    verdict = printed[printed.index("Cannot tell") :]
    assert "350" in verdict
    assert "is labelled" not in verdict


def test_a_study_without_labels_is_told_where_to_add_them(tmp_path, said):
    (write(tmp_path, runs="[[run]]\nrole = 'target'") / "labels/analyst.csv").unlink()
    printed = said("run", tmp_path)
    assert ("Add it in the app" in printed, "There are none yet" in printed) == (True, False)


def test_a_closed_corpus_is_offered_another_way_than_more_works(tmp_path, said):
    assert "If no more survive" in said("run", write(tmp_path, make(works=2)))


def test_a_short_run_of_random_keys():
    command = [sys.executable, "-m", "benchmarks.monkey", "--keys", "400"]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert (done.returncode, "no failure" in done.stdout) == (0, True), done.stderr
