"""One letter has one spelling, Greek can keep its accents, and words are shown as printed."""

import sys
from unicodedata import normalize

import pytest

from tests.shared import MIRROR, needs_shared
from tests.texts.making import command, write
from workbench.analysis.features.spec import ENDINGS, WORDS
from workbench.analysis.features.vectoriser import Vectoriser
from workbench.errors import InputError
from workbench.questions.wording import family_words, item
from workbench.study.study import Study
from workbench.study.texts.loading import read_file
from workbench.text.document import Document
from workbench.text.language import language
from workbench.text.layers import DICTIONARY_LEMMA, layer_of
from workbench.text.ranges import TextPart
from workbench.text.text import Text
from workbench.text.tokens import tokenise
from workbench.text.usual_spellings import UsualSpellings

SPELLINGS = [
    ("ro", "şi și ŢARA mǎ", "și și țara mă"),
    ("ron", "aşa façon", "așa façon"),
    ("hu", "idõ idő", "idő idő"),
    ("fa", "كه که علي على مسئله كتابِ", "که که علی علی مسئله کتاب"),
    ("fa", "خان\u06c0 خان\u0647\u0654", "خان\u0647\u0654 خان\u0647\u0654"),
    ("ar", "كَتَبَ کتب", "كتب كتب"),
    ("ru", "Что\u0301 чт\u00f3 вс\u00eb всё мой по\u0300сле", "что что всё всё мой после"),
    ("ru", "café copy XIX Wordом", "café copy xix wordом"),
    ("uk", "м'ясо м’ясо мʼясо 'так' в\u0069н \u0069 її", "мʼясо мʼясо мʼясо так він і її"),
    ("be", "сям'я ўсё", "сямʼя ўсё"),
    ("bg", "ѝ и бѐли", "ѝ и бели"),
    ("mk", "ѓаво\u0301л сѐ", "ѓавол сѐ"),
    ("ja", "ｶﾞｯｺｰ ガッコー か゛", "ガ ッ コ ー ガ ッ コ ー が"),
    ("ja", "葛\U000e0100城 辻\ufe00", "葛 城 辻"),
    ("zh", "\u2f00人", "一 人"),
    ("de", "Mül\n\xad\nler Mül \xad\nler", "müller müller"),
    ("de", "so \xad nicht\n\xad Nein", "so nicht nein"),
]
ACCENTS = [
    ("ἢ ἡ ᾗ ἥ ἦ Ἢ", "ἤ ἡ ᾗ ἥ ἦ ἤ"),
    ("ἄρα ἆρα ἄρ’ ἆρ’", "ἄρα ἆρα ἄρα ἆρα"),
    ("ἀλλὰ ἀλλ’ ἀλλ\u0313 ἄλλα ἄλλ’", "ἀλλά ἀλλά ἀλλά ἄλλα ἄλλα"),
    ("δὲ δ’ τε τ’ θ’ τέ μ’ ἐφ’ πόλλ’ ἤρξατ’", "δέ δέ τε τε τε τε με ἐπί πολλά ἤρξατ’"),
    ("ἄνθρωπός τις τίς τὶς οὗτός", "ἄνθρωπος τις τίς τις οὗτος"),
    ("οὐκ οὐχ οὔκ οὗ ἐστὶν ἐστι ἔστιν", "οὐ οὐ οὐ οὗ ἐστι ἐστι ἔστι"),
    ("λ\u0323όγοϲ π[ό]λ\u1fd0ς ΐδιος", "λόγος πόλις ΐδιος"),
]


def text_of(printed, code):
    return Text.of(Document(normalize("NFC", printed)), language(code))


def values(text, layer):
    types, tokens = layer_of(text, layer)
    return " ".join(types[token] for token in tokens)


@pytest.mark.parametrize(("code", "printed", "counted"), SPELLINGS)
def test_one_letter_has_one_spelling(code, printed, counted):
    for form in (printed, normalize("NFD", printed)):
        assert " ".join(tokenise(form, code)) == counted


@pytest.mark.parametrize(("printed", "counted"), ACCENTS)
def test_a_greek_word_has_its_own_accent_and_not_its_neighbours(printed, counted):
    assert values(text_of(printed, "grc"), "accented") == counted


def test_accents_follow_the_unified_spelling_and_the_passage():
    text = text_of("ἐς ξὺν θάλαττα αἰεὶ γίγνεται", "grc+variants")
    assert values(text, "accented") == "εἰς σύν θάλασσα ἀεί γίνεται"
    assert values(TextPart.cut(text, 1, 3), "accented") == "σύν θάλασσα"


def counted(folder, files, family, code):
    entries = "".join(f'[[text]]\nid = "{name[0]}"\npath = "{name}"\n' for name in files)
    files = files | {"list.txt": "ἢ ἆρ’"}
    snapshot = Study(write(folder, files, f"{entries}[features.f]\n{family}", code)).load().snapshot
    family = snapshot.families.by_name["f"]
    counter = Vectoriser.of(snapshot.corpus, family, ids := snapshot.corpus.tokens)
    return family, sorted(counter.names[i] for i in counter.vocabulary(counter.stream.blocks(ids)))


def test_a_family_counts_accented_words_and_refuses_an_edition_without_them(tmp_path):
    files, keys = {"a.txt": "ἢ ἡ ἄρα ἆρα"}, 'layer = "accented"'
    assert set(counted(tmp_path, files, "", "grc")[1]) == {"η", "αρα"}
    assert set(counted(tmp_path, files, keys, "grc")[1]) == {"ἤ", "ἡ", "ἄρα", "ἆρα"}
    listed = counted(tmp_path, files, f'{keys}\nword_list = "list.txt"', "grc")[1]
    assert set(listed) == {"ἤ", "ἆρα"}
    with pytest.raises(InputError, match="no accents in b"):
        counted(tmp_path, files | {"b.txt": "Η ΑΡΑ"}, keys, "grc")


def test_a_word_is_shown_as_it_is_usually_printed():
    greek = "Καὶ Σωκράτης καὶ δ’ δὲ ἤρξατ’ " + "ἡ " * 9 + "ἢ " * 5 + "ᾗ"
    printed = {"grc": greek, "la": "vel uel vēl", "fr": "cœur", "en": "London"}
    spellings = UsualSpellings({code: text_of(text, code) for code, text in printed.items()})
    names = "και", "σωκρατησ", "και δε", "ηρξατ", "η", "uel", "coeur", "london", "λογοσ"
    shown = "καί|Σωκράτης|καί δέ|ἤρξατ’|ἡ/ἤ|vel|cœur|london|λογος"
    assert "|".join(item(name, WORDS, spellings) for name in names) == shown
    assert item("δ", WORDS, spellings) == "δ’"
    assert item("3:και", ENDINGS, spellings) == "και"


def test_zeta_shows_accents_and_its_json_keeps_the_tokens(tmp_path, capsys):
    habits = {"a": "καὶ γὰρ", "b": "καὶ γὰρ", "c": "καὶ οὖν", "d": "καὶ οὖν"}
    files = {
        f"{id}.txt": f"{two} {'λ' * n}ος " * 1500 for n, (id, two) in enumerate(habits.items())
    }
    files["labels/analyst.csv"] = "text,author\na,x\nb,x\nc,y\nd,y"
    write(
        tmp_path, files, "".join(f'[[text]]\nid="{id}"\npath="{id}.txt"\n' for id in habits), "grc"
    )
    shown, data = (
        command(capsys, "zeta", tmp_path, "--between", "x", "y", *more)[1]
        for more in ((), ("--json",))
    )
    assert ("γάρ" in shown, "γαρ" in shown, '"γαρ"' in data) == (True, False, True)


TAGGED = "1\tamauit\tAMARE\tVERB\t_\t_\t_\t_\t_\t_\n2\tuias\tVIA\tNOUN\t_\t_\t_\t_\t_\t_\n"


def test_lemmas_are_looked_up_alike_in_every_edition():
    for printed in ("amavit viās juvenes virumque", "amauit uias iuuenes uirumque"):
        assert values(text_of(printed, "la"), DICTIONARY_LEMMA) == "amo uia iuuenis uir"
    assert values(text_of("τοὺς λόγους ἀλλ’", "grc"), DICTIONARY_LEMMA) == "ο λογοσ αλλα"


def test_an_editors_lemmas_are_never_compared_with_the_dictionarys(tmp_path):
    raw, tagged, keys = {"a.txt": "amavit vias"}, {"b.conllu": TAGGED}, 'layer = "lemma"'
    family, names = counted(tmp_path, raw, keys, "la")
    assert (names, "simplemma" in family_words(family)) == (["amo", "uia"], True)
    assert counted(tmp_path, tagged, keys, "la")[1] == ["amare", "uia"]
    with pytest.raises(InputError, match="dictionary = true"):
        counted(tmp_path, raw | tagged, keys, "la")
    assert counted(tmp_path, raw | tagged, f"{keys}\ndictionary = true", "la")[1] == ["amo", "uia"]


def test_lemmas_that_cannot_be_had_are_refused_with_the_remedy(tmp_path, monkeypatch, capsys):
    with pytest.raises(InputError, match="simplemma lacks Chinese"):
        counted(tmp_path, {"a.txt": "山水"}, 'layer = "lemma"', "zh")
    monkeypatch.setitem(sys.modules, "simplemma", None)
    with pytest.raises(InputError, match=r"pip install.*\[lemmas\]"):
        counted(tmp_path, {"a.txt": "amavit"}, 'layer = "lemma"', "la")
    code, out, said = command(capsys, "tokens", tmp_path, "a", "--layer", "lemma")
    assert (code, out, "[lemmas]" in said) == (2, "", True)


@needs_shared
@pytest.mark.parametrize(
    ("code", "file"), [("la", "CIRCSE/**/*Medea*"), ("grc", "morphgnt/**/66-*")]
)
def test_most_lemmas_are_the_editors(code, file):
    text = read_file(next(MIRROR.glob(file)), code)[0]
    pairs = zip(
        *(values(text, name).split(" ") for name in ("lemma", DICTIONARY_LEMMA)), strict=True
    )
    assert sum(true.partition("+")[0] == found for true, found in pairs) > 0.84 * len(text)
