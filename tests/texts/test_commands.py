from unicodedata import normalize

from tests.texts.making import command, one, prose, tei, write
from workbench.study.study import Study


def test_init_takes_a_folder_as_people_have_it(tmp_path, capsys):
    files = {
        normalize("NFD", "Brontë_Jane Eyre.TXT"): "café au lait".encode("utf-16"),
        'more/Eliot_"Romola".txt': "café noir".encode("cp1252"),
        "more/deep/Eliot_Mill.xml": tei("<p>a wide plain</p>"),
        "x/notes.txt": "first",
        "y/Notes.txt": "second",
        "y/notes.xml": tei("third"),
        "empty.txt": "",
        "broken.xml": "<TEI>",
        "scan.pdf": "%PDF",
        "README.txt": "about",
        "._junk.txt": b"\0\5",
        ".git/a.txt": "hidden",
    }
    code, out, err = command(capsys, "init", write(tmp_path, files), "--language", "English")
    assert code == 0
    assert "6 texts, 2 authors" in out
    assert "--controls english-fiction" in out
    assert all(name in err for name in ("empty.txt", "broken.xml", "scan.pdf", "README.txt"))
    study = Study(tmp_path).load()
    assert not study.snapshot.problems
    assert {id: text.opening for id, text in study.snapshot.catalogue.texts.items()} == {
        "Brontë_Jane Eyre": "café au lait",
        'Eliot_"Romola"': "café noir",
        "Eliot_Mill": "a wide plain",
        "x-notes": "first",
        "y-Notes": "second",
        "y-notes-2": "third",
    }
    assert list(study.snapshot.labels.analyst["author"].values()) == ["Brontë", "Eliot", "Eliot"]
    assert [(run.role, run.names) for run in study.snapshot.manifest.run] == [("target", "author")]


def test_init_overwrites_nothing(tmp_path, capsys):
    sheet = "text,author\nA_b,Mine\n"
    write(tmp_path, {"A_b.txt": prose(1), "labels/analyst.csv": sheet})
    assert command(capsys, "init", tmp_path, "--language", "en")[0] == 0
    manifest = (tmp_path / "study.toml").read_bytes()
    code, _, err = command(capsys, "init", tmp_path, "--language", "de")
    assert (code, "study here already" in err) == (2, True)
    assert (tmp_path / "study.toml").read_bytes() == manifest
    assert (tmp_path / "labels/analyst.csv").read_text() == sheet


def test_init_refuses_what_it_cannot_use(tmp_path, capsys):
    write(tmp_path, {"bad/a.docx": "PK", "b.txt": "words"})
    for words, said in [
        ((tmp_path / "bad", "--language", "en"), "a.docx"),
        ((tmp_path, "--language", "en", "--by", "scene"), "no headings"),
        ((tmp_path / "absent", "--language", "en"), "not a folder"),
        ((tmp_path, "--language", "en", "--controls", "greek-prse"), '"greek-prose"'),
    ]:
        code, _, err = command(capsys, "init", *words)
        assert (code, said in err) == (2, True)
    assert not (tmp_path / "study.toml").exists()


def test_init_goes_on_when_the_controls_cannot_be_fetched(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(tmp_path / "no mirror"))
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / ".cache"))
    write(tmp_path, {"A_b.txt": "words"})
    options = "--language", "en", "--controls", "english-fiction"
    code, _, err = command(capsys, "init", tmp_path, *options)
    assert (code, "workbench fetch" in err) == (0, True)
    assert Study(tmp_path).snapshot.manifest.controls == ("english-fiction",)


def test_verify_through_the_life_of_a_text(tmp_path, capsys):
    def verify(*options):
        code, out, err = command(capsys, "verify", tmp_path, *options)
        return code, out.split()[0], out + err

    one(tmp_path, "Call me \x1b[31mlater. " + prose(1))
    assert verify()[:2] == (0, "unverified")
    assert "\x1b" not in verify()[2]
    assert verify("--accept")[:2] == verify()[:2] == (0, "verified")
    write(tmp_path, {"a.txt": "Title. It was a dark night"})
    assert verify()[:2] == (1, "changed")
    assert 'It opened "Call me' in verify()[2]
    assert verify("--accept")[:2] == (0, "verified")
    one(tmp_path, "Title. It was a dark night", 'opens = "It was"')
    assert verify("--accept")[:2] == (1, "mismatch")
    assert "come at token 1" in verify()[2]
    (tmp_path / "a.txt").unlink()
    assert verify()[:2] == (2, "unreadable")
    assert "a.txt" in verify()[2]


def test_tokens(tmp_path, capsys):
    one(tmp_path, "ΣΩ. ἀλλ’ οὐκ", r"drop = 'ΣΩ\.'", "grc")
    file = tmp_path / "a.txt", "--language", "grc"
    assert command(capsys, "tokens", *file)[1] == "σω αλλα ου\n"
    assert command(capsys, "tokens", *file, "--no-normalise")[1] == "σω αλλ ουκ\n"
    assert command(capsys, "tokens", tmp_path, "a")[1] == "αλλα ου\n"
    for words in ([file[0]], [tmp_path], [tmp_path, "b"], [tmp_path / "b.txt", *file[1:]]):
        assert command(capsys, "tokens", *words)[:2] == (2, "")
