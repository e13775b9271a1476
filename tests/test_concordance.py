"""A word or a phrase in every work."""

import json
import re
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.driving import act, after, opened
from tests.generated import LEXICON, make, write_study
from tests.texts.making import write
from workbench.errors import InputError
from workbench.questions.concordance.presentation import answer, line_at
from workbench.questions.concordance.question import CONCORDANCE, MOST_PLACES, PhraseRequest
from workbench.questions.runner import Runner
from workbench.study.study import Study

MADE = make(works=2, parts=2, length=1500)


def search(folder, phrase):
    return Runner(Study(folder).load().snapshot).ask(CONCORDANCE, PhraseRequest(phrase))


def uses(folder, phrase):
    return {work.work: work.count for work in search(folder, phrase).works}


def study_of(folder, language, top="", keys="", **texts):
    entries = "".join(f'[[text]]\nid = "{id}"\npath = "{id}.txt"\n{keys}\n' for id in texts)
    return write(folder, {f"{id}.txt": t for id, t in texts.items()}, f"{top}\n{entries}", language)


def naive(phrase, texts):
    pattern = rf"(?= {phrase.replace('*', '[a-z]*')} )"
    return sum(len(re.findall(pattern, f" {' '.join(MADE.texts[text])} ")) for text in texts)


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder = write_study(tmp_path_factory.mktemp("parts"), MADE, '[[disputed]]\ntext = "bob-2b"')
    return Study(folder).load().snapshot


@given(st.lists(st.sampled_from([*LEXICON[:4], "ba*", "t*", "absent"]), min_size=1, max_size=3))
def test_counts_and_rates_are_those_of_a_naive_search_of_each_works_parts(snapshot, words):
    phrase = " ".join(words)
    found = Runner(snapshot).ask(CONCORDANCE, PhraseRequest(f" {phrase.upper()} "))
    assert sorted(work.work for work in found.works) == ["ann-1", "ann-2", "bob-1", "bob-2"]
    for work in found.works:
        count = naive(phrase, [f"{work.work}a", f"{work.work}b"])
        assert (work.count, work.tokens, len(work.places)) == (count, 3000, count)
        assert work.rate == pytest.approx(count / 0.3)
        for text, token in work.places[:3]:
            printed = line_at(snapshot.catalogue.texts[text].text, token, found.length).phrase
            assert re.fullmatch(phrase.replace("*", "[a-z]*"), printed.lower().replace(".", ""))
    assert [w.rate for w in found.works] == sorted((w.rate for w in found.works), reverse=True)
    ann = naive(phrase, ["ann-1a", "ann-1b", "ann-2a", "ann-2b"])
    assert found.authors["ann"] == pytest.approx(ann / 0.6)


def test_the_command_prints_the_same_figures_as_json_and_in_words(snapshot, cli):
    words = LEXICON[:2].tolist()
    code, out, _ = cli("concordance", snapshot.folder, *words, "--json")
    data, total = json.loads(out), naive(" ".join(words), MADE.texts)
    assert (code, data["phrase"], data["by_accent"]) == (0, " ".join(words), False)
    assert sum(work["count"] for work in data["works"]) == total > 4
    for work in data["works"]:
        assert list(work) == ["work", "tokens", "count", "rate"]
        assert work["rate"] == pytest.approx(10_000 * work["count"] / work["tokens"])
    _, out, _ = cli("concordance", snapshot.folder, *words, "--lines", 1)
    assert f"occurs {total} times, in 4 of 4 works" in out
    assert len(re.findall(rf"(?i)\[{words[0]}\W+{words[1]}\]", out)) == 4


def test_greek_accents_count_only_if_they_are_typed(tmp_path):
    late = "Τί μήν; ἔφη. τί μὴν οὔ; λέγει τι μὴν ἄλλο. τί δέ; οὐκ ἔστιν οὐδὲν ἐξαίφνης ἐκεῖ."
    folder = study_of(tmp_path, "grc", late=late, early="τί δέ; ἦ μήν.", bare="τι μην εφη ουκουν")
    for typed in ("τί μήν", "ΤΊ ΜΉΝ;", "τί μὴν", "τ\u1f77 μ\u1f75ν", normalize("NFD", "τί μήν")):
        assert uses(folder, typed) == {"late": 2, "early": 0, "bare": 1}, typed
    assert "Accents count" in answer(search(folder, "τί μήν"))
    assert uses(folder, "τι μην") == {"late": 3, "early": 0, "bare": 1}
    assert "Accents" not in answer(search(folder, "τι μην"))
    # As whole words these are counted as οὐ and ἐκ, but not as stems.
    assert (uses(folder, "οὐκ*"), uses(folder, "ἐξ*")["late"]) == (
        {"late": 0, "early": 0, "bare": 1},
        1,
    )


def test_a_phrase_is_spelt_by_the_studys_own_rules(tmp_path):
    rules = 'unify = ["enclitics", "assimilation"]', 'replace = { "quom" = "cum" }'
    folder = study_of(
        tmp_path, "la", *rules, a="Arma virumque cano, quom adfert; affert cum loqueris"
    )
    typed = ["arma virumque", "adfert", "quom", "adf*", "vir*", "loque*"]
    assert [uses(folder, phrase)["a"] for phrase in typed] == [1, 2, 2, 2, 1, 1]


@pytest.mark.parametrize("phrase", ["", "...", "1984", "τί 3", "τί what", "*ν", "τ*ί", "*"])
def test_a_phrase_is_refused_if_it_cannot_be_searched_for_whole(tmp_path, phrase):
    with pytest.raises(InputError):
        search(study_of(tmp_path, "grc", a="τί μήν; τί δέ;"), phrase)


def test_every_use_is_counted_though_only_some_lines_are_kept(tmp_path):
    [work] = search(study_of(tmp_path, "en", a="ha " * 2000), "ha ha").works
    assert (work.count, work.places[0][1]) == (1999, 0)
    assert MOST_PLACES / 2 <= len(work.places) <= MOST_PLACES and work.places[-1][1] > 1990


async def test_markup_and_escape_codes_stay_text_from_the_rates_to_the_page(tmp_path, cli):
    text = "One [/] \x1b[31m two [b] hero [/b] three. " * 3
    folder = study_of(tmp_path, "en", keys='title = "[/] \\u001b[2J[b]Odes"', a=text)
    code, out, _ = cli("concordance", folder, "[/]", "hero")
    assert (code, "\x1b" in out, "[b]Odes" in out, "[hero] [/b]" in out) == (0, False, True, True)
    async with opened(folder) as pilot:
        assert "no text counts" in await act(pilot, "[/] 7", key="c")
        rates = await act(pilot, "[/] hero", key="c")
        assert '"[/] hero" occurs 3 times' in rates
        assert (rates.count("[b]Odes"), rates.count("two [b] hero [/b] three") >= 3) == (2, True)
        page = await after(pilot, "enter", "down", "enter")
        assert ("token 0 of" in page, "\x1b" in rates + page) == (True, False)
        assert "[2 Labels]" in await after(pilot, "2")
