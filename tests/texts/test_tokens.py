import json
from unicodedata import normalize
from unittest.mock import patch

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.shared import SHARED, needs_shared
from tests.texts.making import command
from workbench.errors import InputError
from workbench.text.document import Document
from workbench.text.language import language
from workbench.text.parts import token_range
from workbench.text.readers.plain import read_plain
from workbench.text.text import Text
from workbench.text.tokens import tokenise

CASES = [
    *(("grc", f"ἀλλ{mark} ἐφ{mark} ᾧ", "αλλα επι ω") for mark in "'’ʼ᾽᾿\u0313"),
    ("grc", "οὔτ’ οὔθ’ ἵν’ ὅτ’ ὥσθ’ τῶνδ’", "ουτε ουτε ινα οτε ωστε τωνδε"),
    ("grc", "δ’ἔστιν τ’ἦν", "δε εστι τε ην"),
    ("grc", "Ἀλλ’ ἤρξατ’ αὖ", "αλλα ηρξατ αυ"),
    ("grc", "τὸ Γ τῷ Δ, τὸ δ, ‘τὸ Δ’ καὶ δʹ", "το γ τω δ το δ το δ και δ"),
    ("grc", "οὐκ οὐχ εἰσίν λέγουσιν ἐποίησεν", "ου ου εισι λεγουσι εποιησε"),
    ("grc", "φύσιν γένεσιν γνῶσιν ἕνεκεν μέν", "φυσιν γενεσιν γνωσιν ενεκεν μεν"),
    ("grc", "φασίν φάσιν παίδευσιν βασιλεῦσιν", "φασι φασιν παιδευσιν βασιλευσι"),
    ("grc", "τί φῄς\u037e οὐδέν\u0387καλῶς", "τι φησ ουδεν καλωσ"),
    ("grc", "λόγοϲ ϹΟΦΟϹ ΛΟΓΟΣ ϐίος", "λογοσ σοφοσ λογοσ βιοσ"),
    ("grc", "CAP. I. 184a10 περὶ λόγος[sic]", "περι λογοσ"),
    ("grc", "τoῦτο Kαὶ λόγov", "τουτο και λογον"),
    ("grc", "ἄνθρ[ωπ]ος λ<έ>γει [τ]ὸ ⟨ἐ⟩ν λ̣ό̣γος", "ανθρωποσ λεγει το εν λογοσ"),
    ("grc", "ἐπιστή-\nμην ἐπι[στή-\n  μη]ν", "επιστημην επιστημην"),
    ("de", "iſt Arbeits⸗\r\nkraft Waa¬\rren Waa¬ ren", "ist arbeitskraft waaren waaren"),
    ("de", "Daß Größe fu\u0364r STRAẞE", "daß größe für straße"),
    ("de", "Woll-\nund Jahrh-\nundert", "woll und jahrhundert"),
    ("en", "ﬁrst oﬃce gov\xadern\u200bment go\xad\ning", "first office government going"),
    ("en", "well-known man--\nand a -\nb Anglo-\nSaxon", "well known man and a b anglo saxon"),
    ("en", "Don’t don't donʼt", "don t don t don t"),
    ("en", "3×4÷2 is_six 1º x² café", "is six x café"),
    ("en", "[T]he end[Footnote", "the end footnote"),
    ("la", "dīvīsa Iūlius jam cælum poëta", "diuisa iulius iam caelum poeta"),
    ("pl", "Zażółć gęślą", "zażółć gęślą"),
    ("ru", "Всё мой", "всё мой"),
    ("tr", "IŞIK İki", "ışık iki"),
    ("hi", "हिन्दी भाषा", "हिन्दी भाषा"),
    ("hy", "Բարեւ ձեզ։", "բարեւ ձեզ"),
]

printed = st.text("aAbeéſΔδάλὅτςϲoν’'᾽-¬\xad[]<>\u0301\u0313 \n.,“1_", max_size=40) | st.text()
codes = st.sampled_from(["grc", "la", "de", "en", "xx"])


@pytest.mark.parametrize(("code", "text", "expected"), CASES)
def test_each_kind_of_fault(code, text, expected):
    for form in (text, normalize("NFD", text)):
        assert " ".join(tokenise(form, code)) == expected


def test_without_normalisation_the_editors_choices_stay():
    assert tokenise("ἀλλ’ οὐκ ἔστιν", "grc", normalise=False) == ["αλλ", "ουκ", "εστιν"]
    assert tokenise("vīvus jam", "la", normalise=False) == ["vivus", "jam"]


def test_a_language_is_named_as_people_name_it():
    assert {language(tag).code for tag in ("grc", "GRC", "Ancient Greek", " greek")} == {"grc"}
    assert language("en-GB").code == "en"
    with pytest.raises(InputError, match="two- or three-letter"):
        language("Klingon")


@needs_shared
@pytest.mark.parametrize("cases", ["tokens.jsonl", "more-tokens.jsonl"])
def test_the_reference_cases(cases, tmp_path, capsys):
    wrong = {}
    for line in (SHARED / "inputs" / cases).read_text("utf-8").splitlines():
        case = json.loads(line)
        path = tmp_path / f"case.{case['format']}"
        path.write_bytes(case["input"].encode())
        _, out, _ = command(capsys, "tokens", path, "--language", case["language"])
        if out.split() != case["tokens"].split():
            wrong[case["id"]] = out
    assert wrong == {}


@given(printed, codes)
@settings(max_examples=200)
def test_composed_and_decomposed_give_the_same_tokens(text, code):
    assert tokenise(normalize("NFC", text), code) == tokenise(normalize("NFD", text), code)


@given(printed, codes)
@settings(max_examples=300)
def test_every_offset_leads_back_to_its_word(source, code):
    text = Text.of(read_plain(source), language(code))
    passage = text.passage(0, len(text))
    found = [tokenise(passage.text[start:stop], code) for start, stop in passage.spans]
    assert found == [[word] for word in text.words()]
    assert all(word.split() == [word] for word in text.types)
    assert len(text.unnormalised()[1]) == len(text)


@given(printed, codes, st.integers(0, 4), st.integers(1, 5))
@settings(max_examples=200)
def test_a_token_range_is_a_slice_of_the_tokens(source, code, start, size):
    document, rules = read_plain(source), language(code)
    part = token_range(document, rules, start, start + size)
    assert Text.of(part, rules).words() == Text.of(document, rules).words(start, start + size)


@given(printed, codes)
@settings(max_examples=150)
def test_a_text_read_in_stretches_equals_one_read_whole(source, code):
    def read():
        text = Text.of(read_plain(source), language(code))
        return text.words(), text.passage(0, len(text))

    whole = read()
    with patch("workbench.text.scan.STRETCH", 1):
        assert read() == whole


@given(st.text("abcÉéжЖ ,.\n'1_", max_size=60))
def test_ordinary_text_equals_a_regular_expression(source):
    assert Text.of(Document(source), language("en")).words() == regex.findall(
        r"\pL+", source.lower()
    )
