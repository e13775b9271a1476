"""A study with a text in two hands: ann's, and from chapter 3 (token 4,000) bob's."""

import pytest

from tests.generated import make, prose, words, write_study
from workbench.study.study import Study

SEAM = 4000
RUN = '[[run]]\nrole = "target"\nrivals = ["genre"]\nheld_out = { text = "joint" }\n'


def hand(name, length, draw=""):
    return words(length, name=f"scanned{draw}", author=(name, 0.5))


def write_joint_study(folder, authors=("ann", "bob")):
    made = make(authors, works=3, length=3200, author=0.5)
    made.texts["joint"], made.works["joint"] = hand("ann", SEAM) + hand("bob", 3000), "joint"
    write_study(folder, made, RUN)
    tokens = made.texts["joint"]
    chapters = (f"{n + 1}.\n{prose(tokens[n * 2000 :][:2000])}\n" for n in range(4))
    (folder / "texts/joint.txt").write_text("".join(chapters))
    manifest = folder / "study.toml"
    source = 'path = "texts/joint.txt"\n'
    cited = f"{source}cite = {{ chapter = '^(\\d)\\.$' }}  # a comment to keep\n"
    manifest.write_text(manifest.read_text().replace(source, cited))
    return folder


@pytest.fixture
def folder(tmp_path):
    return write_joint_study(tmp_path / "study")


@pytest.fixture
def study(folder):
    return Study(folder).load()
