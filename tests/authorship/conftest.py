import json

import pytest

from tests.generated import Made, make, words, write_study
from workbench.analysis.authorship.authentication import Authenticator
from workbench.analysis.references.references import References

AUTHORS = ("ann", "bob", "cal", "dee", "eve", "fay", "gus")


def canon(length=3000):
    """Seven unlike authors, and three texts in question: Ann's, an outsider's and an imitator's."""
    made = make(AUTHORS, works=4, length=length, author=0.4, work=0.1)
    made |= make(("ann",), works=6, length=length, author=0.4, work=0.1)
    return made | asked(
        length,
        true={"author": ("ann", 0.4), "work": ("new", 0.1)},
        outside={"author": ("zed", 0.4)},
        imitation={"author": ("ann", 0.4), "work": ("zed", 0.5)},
    )


def asked(length=3000, **bends):
    """Unlabelled texts, each a work of its own, with the effects that are given for its name."""
    texts = {name: words(length, 0, name, **effects) for name, effects in bends.items()}
    return Made(texts, {name: name for name in texts})


def authenticator(made, **options):
    references = References.labelled(made.prepared().corpus, made.sheet["author"])
    return Authenticator(references, **options)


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
