"""Small studies and files for the tests of reading."""

import random

from workbench.cli.main import main
from workbench.study.study import Study
from workbench.study.texts.edits import accept


def write(folder, files, toml=None, language="en"):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    if toml is not None:
        (folder / "study.toml").write_text(f'language = "{language}"\n{toml}', "utf-8")
    return folder


def catalogue_of(folder, files=None, toml=None, language="en"):
    return Study(write(folder, files or {}, toml, language)).load().snapshot.catalogue


def one(folder, content, keys="", language="en", name="a.txt"):
    """The catalogue of a study whose one entry is `a`."""
    return catalogue_of(
        folder, {name: content}, f'[[text]]\nid = "a"\npath = "{name}"\n{keys}', language
    )


def words(catalogue, id="a"):
    assert not catalogue.problems
    return " ".join(catalogue.texts[id].text.words())


def problem(catalogue):
    (error,) = catalogue.problems
    return str(error)


def tei(body):
    header = "<teiHeader><title>Header words</title></teiHeader>"
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'
    )


def prose(seed, size=2500):
    rng = random.Random(seed)
    return " ".join("".join(rng.choices("abcdefgh", k=2)) for _ in range(size))


def command(capsys, *words):
    """Exit code, output and errors."""
    code = 0
    try:
        main([str(word) for word in words])
    except SystemExit as exit:
        code = exit.code or 0
    return code, *capsys.readouterr()


def accepted(folder, *ids):
    study = Study(folder).load()
    study.edit(accept, ids)
    return study.snapshot.catalogue
