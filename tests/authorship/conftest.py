import json

import pytest

from tests.generated import Made, make, words, write_study

AUTHORS = ("ann", "bob", "cal", "dee", "eve", "fay", "gus")


def canon():
    """Seven authors, and three texts in question: Ann's, an outsider's and an imitator's."""
    made = make(AUTHORS, works=4, length=1500, author=0.4, work=0.1)
    made |= make(("ann",), works=6, length=1500, author=0.4, work=0.1)
    bends = {
        "true": {"author": ("ann", 0.4), "work": ("true", 0.1)},
        "outside": {"author": ("zed", 0.4)},
        "imitation": {"author": ("ann", 0.22), "work": ("zed", 0.25)},
    }
    texts = {name: words(1500, 0, name, **each) for name, each in bends.items()}
    return made | Made(texts, {name: name for name in texts})


@pytest.fixture
def folder(tmp_path):
    return write_study(tmp_path / "study", canon(), runs="")


@pytest.fixture
def ask(cli):
    """A command's JSON, by text."""

    def run(*typed):
        code, out, err = cli(*typed, "--json")
        assert code == 0, err
        return {each["text"]: each for each in json.loads(out)["texts"]}

    return run
