"""Cleaning never costs a text its chapters, and a table of contents is never taken for them."""

from tests.generated import prose, words
from workbench.study.study import Study
from workbench.study.texts.cleaning import clean, excision, suspected_debris
from workbench.text.debris import like_line, starting_at
from workbench.text.headings import headings_in

NUMERALS = "I II III IV V VI VII".split()
CONTENTS = "".join(f"{number}. A TALE OF SORTS\n\n" for number in NUMERALS)
BODIES = [prose(words(900, name=number)) for number in NUMERALS]
CHAPTERS = "".join(f"CHAPTER {n}\n\n{body}\n\n" for n, body in zip(NUMERALS, BODIES, strict=True))
NOVEL = f"THE WORKS\n\nVOLUME XX\n\nVOLUME TWENTY\n\nCONTENTS\n\n{CONTENTS}{CHAPTERS}"


def study_of(folder):
    (folder / "novel.txt").write_text(NOVEL)
    (folder / "study.toml").write_text('language = "en"\n[[text]]\nid = "n"\npath = "novel.txt"')
    return Study(folder).load()


def test_accepting_every_suggestion_drops_the_title_page_and_keeps_the_chapters(tmp_path):
    study = study_of(tmp_path)
    study.edit(clean, suspected_debris(study.snapshot))
    text = study.load().snapshot.catalogue.texts["n"].text
    assert text.printed.split() == CHAPTERS.split()
    assert text.boundaries() == [(902 * n, str(n + 1)) for n in range(7)]


def test_a_title_page_goes_even_if_the_heading_that_ends_it_goes_too(tmp_path):
    study = study_of(tmp_path)
    text = study.snapshot.catalogue.texts["n"]
    start = starting_at(text.text.printed, text.text.printed.index("CHAPTER I\n"))
    patterns = like_line("CHAPTER II"), start
    study.edit(clean, [excision(study.snapshot, "Lines", p, [text]) for p in patterns])
    left = study.load().snapshot.catalogue.texts["n"].text.printed
    assert left.split() == " ".join(BODIES).split()


def test_contents_alone_are_no_chapters():
    assert headings_in(CONTENTS + "\n\n".join(BODIES)) == []
