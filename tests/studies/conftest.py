"""Stand-ins for the bundled studies, with generated texts in a mirror of their own."""

import re
from hashlib import sha256

import pytest

from tests import generated
from workbench.cli.main import main
from workbench.study import starting
from workbench.study.bundled import controls as borrowed
from workbench.study.bundled import studies as bundled


def _publish(folder, mirror):
    """Move a study's texts to the mirror, and pin them by address and hash."""

    def pinned(match):
        data = (folder / match[1]).read_bytes()
        place = f"owner/{folder.name}/commit/{match[1]}"
        (mirror / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / match[1]).rename(mirror / place)
        url = f"https://raw.githubusercontent.com/{place}"
        return f'url = "{url}"\nsha256 = "{sha256(data).hexdigest()}"'

    manifest = folder / "study.toml"
    manifest.write_text(re.sub(r'path = "(.*)"', pinned, manifest.read_text()))


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """`novels` and `english-fiction` are generated, and nothing has been fetched yet."""
    corpora, mirror = tmp_path / "corpora", tmp_path / "mirror"
    top = 'question = "Who?"\ncontrols = "english-fiction"\n'
    _publish(generated.write_study(corpora / "novels", top=top), mirror)
    lender = corpora / "controls" / "english-fiction"
    _publish(generated.write_study(lender, generated.controls(), generated.CONTROL_RUNS), mirror)
    for module in (bundled, borrowed, starting):
        monkeypatch.setattr(module, "corpora_folder", lambda: corpora)
    monkeypatch.setenv("WORKBENCH_MIRROR", str(mirror))
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    return mirror


@pytest.fixture
def command(capsys):
    """Run `workbench …`, and give its exit code, output and errors."""

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return stop.value.code, *capsys.readouterr()

    return run
