"""The app through a real OpenSSH server on loopback, seen through a terminal emulator."""

import fcntl
import os
import pty
import re
import select
import shlex
import shutil
import signal
import socket
import struct
import subprocess
import sys
import termios
from base64 import b64decode
from pathlib import Path
from time import monotonic, sleep

import pyte
import pytest

import workbench
from tests.generated import make, write_study

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
pytestmark = pytest.mark.skipif(
    not (SSHD and sys.platform == "linux"), reason="needs Linux and OpenSSH's server"
)


@pytest.fixture(scope="module")
def ssh(tmp_path_factory):
    """The client's command, for a server of our own that knows one throwaway key."""
    home = tmp_path_factory.mktemp("ssh")
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", home / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (home / "config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {home}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {home}/user.pub\nAuthenticationMethods publickey\n"
        "DisableForwarding yes\n"
    )
    (home / "known").write_text(f"[127.0.0.1]:{port} {(home / 'host.pub').read_text()}")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # root's sshd will not start without it
    command = [SSHD, "-De", "-f", home / "config"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("listening" in line for line in server.stderr)
            options = [
                "-F",
                "none",
                "-o",
                f"UserKnownHostsFile={home}/known",
                "-o",
                "BatchMode=yes",
            ]
            yield ["ssh", "-tt", *options, "-i", f"{home}/user", "-p", str(port), "127.0.0.1"]
        finally:
            server.terminate()


class Terminal:
    def __init__(self, ssh, folder, settings):
        self.screen = pyte.Screen(80, 24)
        self._stream, self.received = pyte.ByteStream(self.screen), b""
        self._pty, theirs = pty.openpty()
        self._pid_file = folder.parent / "pid"
        fcntl.ioctl(self._pty, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        settings = {
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "WORKBENCH_CACHE": folder.parent / "cache",
            "WORKBENCH_DATA": folder.parent / "data",
            "OPENBLAS_NUM_THREADS": 1,
            "PYTHONPATH": Path(workbench.__file__).parents[1],  # and not some installed copy
            **settings,
        }
        words = [f"{name}={value}" for name, value in settings.items()]
        words += [sys.executable, "-m", "workbench", str(folder)]
        remote = f"echo $$ > {shlex.quote(str(self._pid_file))}; exec env {shlex.join(words)}"
        self.client = subprocess.Popen([*ssh, remote], stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, seconds):
        """What arrives within this time."""
        try:
            ready = select.select([self._pty], [], [], seconds)[0]
            data = os.read(self._pty, 1 << 16) if ready else b""
        except OSError:  # the client has gone
            data = b""
        self.received += data
        self._stream.feed(data)
        return data

    def wait(self, condition):
        deadline = monotonic() + 60
        while not (re.search(condition, self.text) if isinstance(condition, str) else condition()):
            assert monotonic() < deadline, self.text
            self.read(0.05)

    def quiet(self):
        while self.read(1.2):
            pass

    def press(self, keys, until):
        os.write(self._pty, keys.encode())
        self.wait(until)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self._pty, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))
        self.client.send_signal(signal.SIGWINCH)

    def process(self):
        """The app's line in /proc, from its state on; empty once it has ended."""
        try:
            stat = Path(f"/proc/{self._pid_file.read_text().strip()}/stat").read_text()
        except (FileNotFoundError, ProcessLookupError):
            return []
        fields = stat.rpartition(")")[2].split()
        return [] if fields[0] == "Z" else fields

    def colours(self):
        """Every parameter of the colour and style codes received."""
        return {code.decode() for code in re.findall(rb"\x1b\[([\d;]*)m", self.received)}

    def drop(self):
        self.client.kill()
        self.client.wait()
        os.close(self._pty)


@pytest.fixture
def folder(tmp_path):
    return write_study(tmp_path / "study", make(works=4, length=5000, author=0.4), verified=False)


@pytest.fixture
def connect(ssh, folder):
    terminals = []

    def open_terminal(**settings):
        terminals.append(Terminal(ssh, folder, settings))
        terminals[-1].wait("Current")
        return terminals[-1]

    yield open_terminal
    for terminal in terminals:
        if terminal.client.returncode != -signal.SIGKILL:
            terminal.drop()


BRAILLE = "[\u2801-\u28ff]"


def test_resizing_copying_idling_and_quitting(connect):
    terminal = connect()
    terminal.wait("Texts group by author(?s:.*)branches")
    terminal.quiet()
    assert terminal.read(2) == b""  # on Home
    terminal.press("4", "░ chance")
    terminal.press("v", "Short Trigr  Ends")
    terminal.resize(160, 48)
    terminal.wait("Short words +Chance +Trigrams(?s:.*)power(?s:.*)not normalised")
    terminal.resize(80, 24)
    terminal.wait("Short Trigr  Ends")
    terminal.quiet()
    assert any("38;5;" in code for code in terminal.colours())

    before = sum(map(int, terminal.process()[11:13]))
    assert terminal.read(3) == b""
    assert sum(map(int, terminal.process()[11:13])) - before < 30  # of 300 ticks: nothing spins

    terminal.press("y", "clipboard")
    copied = b64decode(re.search(rb"\x1b\]52;c;([^\a]*)\a", terminal.received)[1]).decode()
    assert "Target: author\t8\t1,000\t1.00" in copied
    terminal.press("q", lambda: terminal.client.poll() is not None)
    assert terminal.client.returncode == 0


@pytest.mark.parametrize(
    ("settings", "forbidden"),
    [
        ({"TERM": "xterm"}, r"[34]8;[25];"),
        ({"NO_COLOR": "1"}, r"(^|;)([349][0-8]|10[0-7])(;|$)"),
        ({"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, "38;2;"),
    ],
    ids=["16 colours", "no colour", "C locale"],
)
def test_plainer_terminals(connect, settings, forbidden):
    terminal = connect(**settings)
    terminal.press("3", BRAILLE)
    terminal.press("4", r"▸. Target: author .*● +100%")
    terminal.quiet()  # the lower lines may still be the last tab's
    assert [code for code in terminal.colours() if re.search(forbidden, code)] == []
    if "LANG" not in settings:
        # Nothing is assumed of the background, so a light terminal reads as well as a dark one.
        cells = [cell for y in range(24) for cell in terminal.screen.buffer[y].values()]
        assert {(cell.fg, cell.bg) for cell in cells if cell.data.isalnum()} == {("default",) * 2}


def test_plots_in_plain_characters(connect):
    terminal = connect(WORKBENCH_PLOT="ascii")
    terminal.press("3", r"\*\*\*")
    assert not re.search(BRAILLE, terminal.received.decode(errors="ignore"))


def test_a_dropped_connection_loses_nothing_and_leaves_nothing(connect, folder):
    terminal = connect()
    terminal.press("1", "ann-1")
    terminal.press(" ", r"ann-1.* verified")
    terminal.press("3", BRAILLE)
    terminal.press("t", "type to narrow")
    terminal.press("bob-2\r", lambda: "narrow" not in terminal.text and "bob-2" in terminal.text)
    terminal.wait("(?i)false alarms \\d")
    terminal.quiet()
    start = terminal.text
    terminal.press("\x1b[C" * 5, lambda: terminal.text != start)
    terminal.quiet()
    terminal.quiet()  # the place is saved once a second
    left = terminal.text
    terminal.drop()
    deadline = monotonic() + 10
    while terminal.process():
        assert monotonic() < deadline
        sleep(0.05)

    again = connect()
    again.wait(lambda: again.text.splitlines()[:20] == left.splitlines()[:20])
    again.press("1", r"ann-1.* verified")
