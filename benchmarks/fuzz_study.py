"""A small valid study with every kind of file, key and journal entry, for the fuzzer to damage."""

from tests.editing import show, undo
from tests.generated import make, prose, write_study
from tests.texts import formats
from tests.texts.making import write
from workbench.questions.runner import Runner
from workbench.questions.seams.pins import add_pin
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.study.labels import blind
from workbench.study.labels import edits as relabel
from workbench.study.labels.edits import set_label
from workbench.study.study import Study
from workbench.study.texts.edits import accept, correct
from workbench.study.texts.splits import split

TOP = """question = "Whose?"
seed = 1
normalise = true
exclude = ["ba"]
first = 5000
drop = ['\\[\\d+\\]']
replace = { ko = "ka" }
thresholds = { alpha = 0.05, kappa = 0.6 }
"""
TABLES = """
[[text]]
id = "plain"
title = "A plain text"
path = "plain.txt"
cite = { chapter = '^CHAPTER (\\w+)' }

[[text]]
id = "letter"
path = "letters.txt"
encoding = "utf-8"
pieces = '^CHAPTER (\\w+)'
piece = "1-2"
shortest = 5

[[text]]
id = "tei"
path = "tei.xml"
tei = { drop_speakers = ["chorus"] }

[[text]]
id = "fabric"
path = "fabric"
edition = "First"

[[text]]
id = "pages"
path = "pages"

[[text]]
id = "beta"
path = "documents/beta.txt"
language = "grc"

[[text]]
id = "scenes"
path = "play.md"
by = "scene"

[[text]]
id = "pool"
pool = [{ source = "ann-1", part = { line = "1-3" } }, { source = "bob-1" }]
tokens = [0, 100]
language = "la"

[partition.genre]
by_analyst = true
definitions = { tale = "tells", tract = "argues" }

[reader.kim]
kind = "model"

[[run]]
role = "target"
names = "author"
rivals = ["genre"]
remove = { text = "ann-2" }
anchor = "ann-1"
block = 350

[[run]]
role = "bounded"
author = "ann"
unit = "text"
block = 350

[[run]]
role = "projected"
texts = { author = ["ann", "bob"] }
held_out = { text = ["*-3"] }
block = 350
"""
TEI = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE TEI [<!ENTITY e "é">]>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Header</title></teiHeader>
<text><body><div type="edition">
<div type="textpart" subtype="book" n="1"><head>One</head>
<sp who="#chorus"><speaker>Chorus</speaker><l n="1">unheard</l></sp>
<l>caf&e; <choice><sic>teh</sic><corr>the</corr></choice> bro<lb break="no" n="2"/>ken</l>
<l n="5" part="F">μῆνιν <note>a note</note> <del>gone</del> δ’ ἄειδε</l>
<milestone unit="section" n="2"/><pb n="7"/>
<p>{}</p>
</div>
<div type="textpart" subtype="book" n="2">
<p>{}</p>
</div>
</div></body></text></TEI>
"""


def _fabric(folder, words):
    folder.mkdir()
    size = len(words)
    bodies = {
        "otype": f"1-{size}\tword\n{size + 1}-{size + 2}\tbook\n",
        "oslots": f"{size + 1}\t1-100\n101-{size}\n",
        "book": f"{size + 1}\t1\n2\n",
        "word": "".join(f"{word}\n" for word in words),
    }
    for feature, body in bodies.items():
        (folder / f"{feature}.tf").write_text(f"@node\n@valueType=str\n\n{body}", "utf-8")
    settings = "@fmt:text-orig-full={word} \n@sectionTypes=book\n@sectionFeatures=book\n"
    (folder / "otext.tf").write_text(f"@config\n{settings}\n", "utf-8")


def _documents(words):
    lines = [" ".join(words[n : n + 6]) for n in (0, 6, 12)]
    return {
        "a.html": formats.html(lines),
        "a.epub": formats.epub(lines),
        "a.docx": formats.docx(lines),
        "a.pdf": formats.pdf(lines),
        "b.epub": formats.epub(lines, guide='<reference type="toc" href="3.xhtml"/>'),
        "b.docx": formats.word(formats.WORD_WITH_EVERYTHING),
        "b.pdf": formats.drawn_pdf([formats.shown([line], "A HEAD") for line in lines]),
        "b.md": f"---\nlang: en\n---\n{lines[0]}[^a] ~~gone~~\n\n[^a]: {lines[1]}\n",
        **{f"{kind}.xml": save([lines, ["bro-"], ["ken"]]) for kind, save in formats.OCR.items()},
        **{f"collection-{name}.txt": text for name, (text, *_) in formats.COLLECTIONS.items()},
        "wikisource.html": formats.WIKISOURCE,
        "treebank.xml": formats.TREEBANK,
        "pedecerto.xml": formats.PEDECERTO,
        "a.conllu": formats.conllu(words[:9]),
        "a.tess": "".join(f"<a. b. 1.{n}> {line}\n" for n, line in enumerate(lines, 1)),
        "tags.txt": " ".join(f"{word}_N" for word in words[:9]),
        "morph.txt": "".join(f"060101 N- ----NSM- {w} {w} {w} {w}\n" for w in words[:9]),
    }


def write_sample(folder):
    made = make(works=3, length=760)
    words = list(make(("ann",), works=3, length=400, seed=1).texts.items())
    plain, tei, fabric = (each[::-1] for _, each in words)
    documents = _documents(fabric)
    entries = (f'[[text]]\nid = "{name}"\npath = "documents/{name}"\n' for name in documents)
    write_study(folder, made, "".join([TABLES, *entries]), top=TOP)
    write(folder / "documents", documents)
    pages = {f"p{n}.xml": formats.alto([[word, "bro-"]], n) for n, word in enumerate(tei[:3], 1)}
    write(folder / "pages", pages | {"mets.xml": formats.mets(pages)})
    write(folder, {"documents/beta.txt": "MH=NIN A)/?EI[2DE]2 &Latin$ QEA\\ *)AXILH=OS"})
    write(folder, {"play.md": "# ACT I\n\n## SCENE 1\n\nOne *word*\n\n## SCENE 2\n\nand more"})
    chapters = (
        f"CHAPTER 1\n{prose(plain[:200])}Naïve bro-\nken [1]\nCHAPTER 2\n{prose(plain[200:])}"
    )
    wrapper = "*** {} OF THE PROJECT GUTENBERG EBOOK X ***\n"
    book = wrapper.format("START") + chapters + wrapper.format("END")
    (folder / "plain.txt").write_text(book, "utf-8")
    (folder / "letters.txt").write_text(chapters[:700] + "\nCHAPTER 2\n" + prose(tei[:20]), "utf-8")
    halves = " ".join(tei[:200]), " ".join(tei[200:])
    (folder / "tei.xml").write_text(TEI.format(*halves), "utf-8")
    _fabric(folder / "fabric", fabric)
    _work_on(Study(folder).load())
    return folder


def _work_on(study):
    study.edit(accept, ["letter-1", "pool"])
    study.edit(set_label, "author", ["plain", "tei", "fabric"], "ann")
    study.edit(relabel.fix, "author")
    reading = blind.BlindReading(
        study, study.edit(blind.begin, blind.propose(study.snapshot, "kim", "model")).reader
    )
    reading.answer({"genre": study.snapshot.labels.analyst["genre"]})
    reading.seal()
    show(study)
    study.edit(relabel.declare, "Labelled from the titles.")
    study.edit(relabel.rename_label, "genre", "tale", "story")
    study.edit(relabel.add_partition, "period")
    undo(study)
    study.edit(correct, study.snapshot.catalogue.texts["tei"], "title", "A play")
    study.load().edit(
        add_pin,
        localize(Runner(study.snapshot), LocalizeRequest("ann-1", window=350, step=100)),
        400,
        "A note",
    )
    study.edit(split, study.snapshot.catalogue.texts["bob-2"], 380)
