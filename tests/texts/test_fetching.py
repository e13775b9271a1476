import hashlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from tests.texts.making import catalogue_of, problem, words, write
from workbench.errors import InputError
from workbench.progress import Cancelled
from workbench.study.bundled.controls import fetch_study
from workbench.study.texts.fetching import fetch

BODY = b"fetched words"
HASH = hashlib.sha256(BODY).hexdigest()
PUBLIC = "https://raw.githubusercontent.com/owner/repo/commit/a%20b.txt"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(404 if self.path == "/absent" else 200)
        self.send_header("Content-Length", {"/cut": 999, "/huge": 2**30}.get(self.path, len(BODY)))
        self.end_headers()
        self.wfile.write(BODY.upper() if self.path == "/other" else BODY)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("WORKBENCH_MIRROR", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def remote(folder, url):
    return catalogue_of(folder, toml=f'[[text]]\nid = "a"\nurl = "{url}"\nsha256 = "{HASH}"')


def kept(folder):
    """All in the cache but the results, and their tally, that reading study.toml leaves."""
    files = (path for path in (folder / "cache").rglob("*") if path.is_file())
    return [path for path in files if path.parent.name != "results" and path.name != ".written"]


def test_nothing_is_fetched_until_asked_and_then_once(tmp_path, server):
    catalogue = remote(tmp_path, f"{server.url}/a.txt")
    assert "workbench fetch" in problem(catalogue)
    assert not server.asked
    steps = []
    fetch_study(tmp_path, lambda *step: steps.append(step))
    fetch_study(tmp_path)
    assert (words(catalogue_of(tmp_path)), server.asked) == ("fetched words", ["/a.txt"])
    assert steps[-1] == ("Fetching 1 of 1", len(BODY), len(BODY))


def test_a_damaged_copy_is_noticed_and_fetched_again(tmp_path, server):
    remote(tmp_path, f"{server.url}/a.txt")
    fetch_study(tmp_path)
    (tmp_path / "cache/sources" / HASH).write_text("damaged")
    assert "is damaged. Run `workbench fetch" in str(catalogue_of(tmp_path).unreadable["a"])
    fetch_study(tmp_path)
    assert words(catalogue_of(tmp_path)) == "fetched words"


@pytest.mark.parametrize(
    ("path", "said"),
    [("other", "SHA-256"), ("absent", "404"), ("cut", "cut part-way"), ("huge", "over 256 MB")],
)
def test_a_failure_is_explained_and_leaves_nothing(tmp_path, server, path, said):
    with pytest.raises(InputError, match=f"/{path}: .*{said}"):
        fetch(tmp_path, remote(tmp_path, f"{server.url}/{path}").settings)
    assert not kept(tmp_path)


def test_cancelling_leaves_nothing(tmp_path, server):
    def progress(step, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        fetch(tmp_path, remote(tmp_path, f"{server.url}/a.txt").settings, progress)
    assert not kept(tmp_path)


def test_a_mirror_may_be_an_address(tmp_path, server):
    fetch(tmp_path, remote(tmp_path, PUBLIC).settings)
    assert server.asked == ["/owner/repo/commit/a%20b.txt"]


def test_a_mirror_may_be_a_folder(tmp_path, server, monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(tmp_path / "mirror"))
    remote(tmp_path, PUBLIC)
    with pytest.raises(InputError, match="the mirror lacks"):
        fetch_study(tmp_path)
    write(tmp_path, {"mirror/owner/repo/commit/a b.txt": BODY})
    fetch_study(tmp_path)
    assert words(catalogue_of(tmp_path)) == "fetched words"


def test_a_faulty_entry_does_not_stop_the_others_being_fetched(tmp_path, server):
    toml = f'text = [{{ id = "b" }}, {{ id = "a", url = "{server.url}/a", sha256 = "{HASH}" }}]'
    catalogue_of(tmp_path, toml=toml)
    fetch_study(tmp_path)
    assert catalogue_of(tmp_path).usable() == ["a"]
