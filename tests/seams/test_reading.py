import pytest

from workbench.errors import InputError
from workbench.questions.concordance.presentation import line_at
from workbench.questions.runner import Runner
from workbench.questions.seams.presentation.reading import find_place, marked_passage
from workbench.questions.seams.presentation.words import landmark
from workbench.questions.seams.question import localize
from workbench.questions.seams.request import LocalizeRequest
from workbench.study.study import Study


def test_marks_stay_on_their_words_past_escape_codes_and_reflowed_lines(folder):
    path = folder / "texts/joint.txt"
    path.write_text(path.read_text().replace("\n2.\n", "\n2.\n\x1b[31m[/]\tred \u202e\n"))
    seen = localize(Runner(Study(folder).load().snapshot), LocalizeRequest("joint"))
    [common] = seen.text.text.words(2100, 2101)
    (pull,) = (
        each for each in seen.scan.pulls_over(range(2000, 3000), 10_000) if each.name == common
    )
    marked, _ = marked_passage(seen, 1900, 2400, {pull: "bold"})
    shown = [marked.plain[span.start : span.end].lower() for span in marked.spans]
    assert shown == [common] * seen.text.text.words(1900, 2400).count(common)
    assert "[/]" in marked.plain
    assert not set("\x1b\u202e\t") & set(marked.plain)


def test_places_are_found_as_people_type_them(study):
    text = study.snapshot.catalogue.texts["joint"].text
    for typed, token in (("Chapter 3", 4000), ("token 12", 12), ("6,500", 6500)):
        assert find_place(text, typed, [], 0) == token
    word = text.words()[3000]
    places = [token for token, each in enumerate(text.words()) if each == word]
    assert find_place(text, word, [word], 2999) == 3000
    assert find_place(text, word, [word], 6999) == places[0]
    assert line_at(text, 3000).phrase.lower() == word
    with pytest.raises(InputError, match="no such place"):
        find_place(text, "chapter 9", ["chapter"], 0)


def test_a_seam_is_placed_by_a_chapter_only_when_it_is_near(study):
    text = study.snapshot.catalogue.texts["joint"].text
    assert [landmark(text, token) for token in (3950, 4000, 4001, 5000)] == [
        "50 tokens before chapter 3",
        "the start of chapter 3",
        "1 token into chapter 3",
        "",
    ]
