"""The files that the tutorial asks its reader to download."""

import re
import shutil
from pathlib import Path

from tests.shared import MIRROR

GUIDE = Path(__file__).resolve().parents[1] / "docs/guide.md"


def downloads():
    """Each file's name with its Project Gutenberg number, from the tutorial's own table."""
    rows = re.findall(r"^\|.*\| (\d+) \| `(.*\.txt)` \|$", GUIDE.read_text("utf-8"), re.MULTILINE)
    return {name: number for number, name in rows}


def download(folder):
    folder.mkdir()
    for name, number in downloads().items():
        (source,) = MIRROR.glob(f"GITenberg/*_{number}/*/*.txt")
        shutil.copyfile(source, folder / name)
