"""A scholar's division, as scholars write it, against texts whose units are known."""

import csv
import json
from datetime import date
from itertools import accumulate, groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.widgets import Input

from tests.app.driving import screen
from tests.generated import edited, prose
from tests.seams.conftest import hand
from tests.seams.test_hands import chapters, study_of
from tests.seams.test_pane import answer, opened, settled
from tests.workbooks import write_xlsx
from workbench.errors import InputError
from workbench.questions.seams.scholars import scholars_division
from workbench.text.document import Document, Level
from workbench.text.language import language
from workbench.text.text import Text

TWAIN, WARNER = "Mark Twain", "Charles Dudley Warner"
ROMAN = "I II III IV V VI VII VIII IX X XI XII".split()


def text_of(names, places):
    """A text with ten tokens in each of its finest units, which have these labels by level."""
    levels = []
    for depth, name in enumerate(names):
        runs = groupby(enumerate(places), lambda unit, depth=depth: unit[1][: depth + 1])
        units = [([number for number, _ in run], labels[-1]) for labels, run in runs]
        spans = [(30 * run[0], 30 * run[-1] + 30, str(label)) for run, label in units]
        levels.append(Level.of(name, spans))
    return Text.of(Document("la " * 10 * len(places), levels), language("en"))


SCENES = [(act, scene, n) for act in (1, 2, 3) for scene in (1, 2, 3) for n in range(1, 21)]
TEXTS = {
    "novel": text_of(["chapter", "line"], [(n // 10 + 1, n + 1) for n in range(300)]),
    "roman": text_of(["chapter"], [(numeral,) for numeral in ROMAN]),
    "volumes": text_of(["volume", "chapter"], [(n // 6 + 1, n + 1) for n in range(12)]),
    "play": text_of(["act", "scene", "line"], SCENES),
    "folger": text_of(["act", "scene", "line"], [(a, s, f"{a}.{s}.{n}") for a, s, n in SCENES]),
    "transposed": text_of(["line"], [(n,) for n in (*range(11, 21), *range(1, 11), 21, 22)]),
}


def read(text, typed, labels=()):
    """The division as "0 A, 30 B", in tens of tokens."""
    division = scholars_division(typed, TEXTS[text], labels)
    return ", ".join(f"{start / 10:g} {hand}" for start, _, hand in division.stretches)


@pytest.mark.parametrize(
    "typed",
    [
        "1 = T; 12 = W; 24 = T; 25 = W",
        "T: 1-11, 24; W: 12-23, 25-30",
        "Paine 1912: T: chapters 1–11 and 24; W: ch. 12 to 23, 25-end.",
        "T: 1-11, 24, W: 12-23, 25ff.",
        "T: -11; 24; W: the rest",
        "T = I-XI, XXIV; W = xii-xxiii, xxv-",
        "Paine: 1-11 = T; 12-23 = W; 24 = T; 25-30 = W",
        "1-11, 24: T\n12-23, 25-30: W",
        "1 = T; 111 = W; 231 = T; 241 = W",
        "T: ll. 1-110, 231-40; W: rest",
        "T: tokens 0-1,099, 2,300-2,399; W: rest",
        "chapter 1, line 1 = T; l. 111 = W; XXIV = T; token 2,400 = W",
    ],
)
def test_one_division_in_the_ways_that_scholars_write_it(typed):
    assert read("novel", typed) == "0 T, 110 W, 230 T, 240 W"


@pytest.mark.parametrize(
    ("text", "typed", "expected"),
    [
        ("play", "1 = A; 2.3.10 = B", "0 A, 109 B"),
        ("folger", "1 = A; 2.3.10 = B", "0 A, 109 B"),
        ("folger", "I = A; II.iii.10 = B", "0 A, 109 B"),
        ("folger", "1 = A; act 2, scene 3, line 2.3.10 = B", "0 A, 109 B"),
        ("play", "A: 1, 2.1-2, 3.3.1-5; B: rest", "0 A, 100 B, 160 A, 165 B"),
        ("play", "A: I.i-II; B: III", "0 A, 120 B"),
        ("play", "A: 1:1-2:1; B: 2:2 to 3", "0 A, 80 B"),
        ("roman", "A: 1-4; B: 5-12", "0 A, 4 B"),
        ("volumes", "1 = A; 2 = B", "0 A, 6 B"),
        ("volumes", "A: 1-2; B: 3-12", "0 A, 2 B"),
        ("transposed", "A: 1-12; B: 13-", "0 A, 2 B, 10 A, 20 B"),
    ],
)
def test_places_at_every_level(text, typed, expected):
    assert read(text, typed) == expected


def test_a_line_of_prose_among_verse_is_a_place(tmp_path, cli):
    def scene(act, kind):
        words = hand("ann", 2000, act)
        line = '<l n="{}">{}</l>' if kind == "verse" else '<p><lb n="{}"/>{}</p>'
        lines = (line.format(f"{act}.1.{n + 1}", " ".join(words[n::200])) for n in range(200))
        return f'<div type="act" n="{act}"><div type="scene" n="1">{"".join(lines)}</div></div>'

    body = scene(1, "verse") + scene(2, "prose")
    (play := tmp_path / "play.xml").write_text(f"<TEI><text><body>{body}</body></text></TEI>")
    table, typed = tmp_path / "out.csv", "1 = A; 1.1.10 = B; 2.1.10 = A"
    assert cli("localize", play, "--against", typed, "--stretches", table)[0] == 0
    rows = csv.reader(table.read_text().splitlines())
    assert [row[1] for row in rows if row[0] == "scholar"] == ["0", "90", "2090"]


@given(st.lists(st.sampled_from("AB"), min_size=12, max_size=12), st.booleans())
def test_any_sharing_of_chapters_is_read_back(owners, in_roman):
    numerals = ROMAN if in_roman else range(1, 13)
    runs = [(owner, len(list(run))) for owner, run in groupby(owners)]
    starts = [0, *accumulate(length for _, length in runs)]
    shares = {}
    for (owner, length), start in zip(runs, starts, strict=False):
        end = f"-{numerals[start + length - 1]}" if length > 1 else ""
        shares.setdefault(owner, []).append(f"{numerals[start]}{end}")
    typed = "; ".join(f"{owner}: {', '.join(places)}" for owner, places in sorted(shares.items()))
    assert read("roman", typed) == ", ".join(
        f"{start} {owner}" for start, (owner, _) in zip(starts, runs, strict=False)
    )


@given(st.lists(st.sampled_from([*"12-.,;:= ?", "rest", "to", "act ", "token ", "I", "A", "ff"])))
def test_whatever_is_typed_is_read_or_refused(pieces):
    for typed in ("".join(pieces), f"A: {''.join(pieces)}; B: rest"):
        try:
            division = scholars_division(typed, TEXTS["play"], ())
        except InputError:
            continue
        assert all(start < stop for start, stop, _ in division.stretches)


@pytest.mark.parametrize(
    ("text", "typed", "said"),
    [
        ("novel", "T: 1-11, 24", "no hand from chapter 12, line 111 to chapter 23"),
        ("novel", "T: 1-11; W: 12-29", "no hand from chapter 30"),
        ("novel", "T: 2-11; W: 12-", "no hand from chapter 1,"),
        ("novel", "2 = T; 12 = W", "no hand for the beginning"),
        ("novel", "T: 1-12; W: 12-30", "overlap at chapter 12"),
        ("novel", "T: 1-; W: 12", "overlap at chapter 12"),
        ("novel", "T: 9-1; W: rest", "runs backwards"),
        ("novel", "T: 1; W: rest; X: rest", "rest to two hands"),
        ("novel", "1 = T; 31 = W", '"31" is not a place'),
        ("play", "1 = A; 2.7 = B", '"2.7" is not a place'),
        ("play", "1 = A; scene 2 = B", "fits 3 places"),
        ("play", "1 = A; 15 = B", '"15" is not a place'),
    ],
)
def test_what_is_unclaimed_or_in_doubt_is_refused(text, typed, said):
    with pytest.raises(InputError, match=said):
        read(text, typed)


@pytest.mark.parametrize(
    ("names", "labels", "expected"),
    [
        ("Twain|Warner, C. D.|twain", (TWAIN, WARNER), f"{TWAIN}|{WARNER}|{TWAIN}"),
        ("John Fletcher|Field", ("Fletcher",), "Fletcher|Field"),
        ("Twain|Warner|Howells", (TWAIN, WARNER), f"{TWAIN}|{WARNER}|Howells"),
        ("Twain|Howells (other)", (TWAIN, WARNER), f"{TWAIN}|Howells (other)"),
        ("Isaiah|Second Isaiah", ("Isaiah",), "Isaiah|Second Isaiah"),
        ("Seneca|Pseudo-Seneca", ("Seneca", "Ovid"), "Seneca|Pseudo-Seneca"),
        ("Twain|Twain and Warner", (TWAIN, WARNER), f"{TWAIN}|Twain and Warner"),
        ("Hand I|Hand II|hand A|hand B|P|P*", (), "Hand I|Hand II|hand A|hand B|P|P*"),
    ],
)
def test_a_name_is_matched_where_that_is_unambiguous(names, labels, expected):
    typed = "; ".join(f"{n} = {name}" for n, name in enumerate(names.split("|"), 1))
    assert "|".join(scholars_division(typed, TEXTS["novel"], labels).hands) == expected


@pytest.mark.parametrize(
    ("typed", "labels", "said"),
    [
        ("1 = Clemens; 2 = Warner", (TWAIN, WARNER), f'Write "{TWAIN}" if that is meant'),
        ("1 = Twain; 2 = Warner; 3 = Twian", (TWAIN, WARNER), '"Twian" is not one'),
        ("1 = Brontë", ("Anne Bronte", "Emily Bronte"), "may be Anne Bronte or Emily"),
        ("1 = Anne Bronte; 2 = Emily Bronte", ("Bronte",), "one hand or two"),
        ("1 = Twain; 2 = Warner; 3 = Mark Twain", (), "one hand or two"),
    ],
)
def test_a_name_in_doubt_is_refused(typed, labels, said):
    with pytest.raises(InputError, match=said):
        read("novel", typed, labels)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Its text x has five chapters: two by Mark Twain, two by Warner, and one by Twain."""
    turns = [(name, 2000) for name in ("ann", "ann", "bob", "bob", "ann")]
    folder = study_of(tmp_path_factory.mktemp("gilded"), turns, ("ann", "bob"))
    (folder / "texts/x.txt").write_text(chapters(turns))
    edited(folder, f'opens = "{" ".join(hand("ann", 2000, 0)[:5])}"', "")
    sheet = folder / "labels/analyst.csv"
    sheet.write_text(sheet.read_text().replace(",ann,", f",{TWAIN},").replace(",bob,", ",Warner,"))
    return folder


@pytest.fixture
def agreement(study, cli):
    def run(against, *options):
        code, printed, errors = cli(
            "localize", study, "x", "--json", "--against", against, *options
        )
        return json.loads(printed)["against"]["agreement"] if code == 0 else errors

    return run


def test_a_surname_is_its_label_and_no_third_hand(agreement):
    assert agreement("1 = Twain; 3 = Warner; 5 = Twain") == pytest.approx(1, abs=0.01)
    assert '"X" is not one of the hands' in agreement("1 = X; 3 = Y; 5 = X")


@pytest.mark.parametrize(
    "table",
    [
        "hand,from\nTwain,1\nWarner,3\nTwain,5",
        "from,to,hand\n1,2,Twain\n3,4,Warner\n5,,Twain",
        "Paine, 1912\n\nNotes;Author;Last chapter;First chapter\na, b;Twain;II;I\n;Warner;IV;III\n"
        "from a letter;Twain;V;V",
        "chapter\tlines\thand\n1\t9\tTwain\n2\t9\tTwain\n3\t9\tWarner\n4\t9\tWarner\n5\t9\tTwain",
        "hand,chapters\nTwain,1-2, 5\nWarner,3-4",
        "1,Twain\n3,Warner\n5,Twain",
        "from,to,hand\n1,2.0,Twain\n3,4.0,Warner\n5,,Twain",
        "from,hand\n1,Twain,a note\n3,Warner\n5,Twain",
        "1 = Twain\n3 = Warner\n5 = Twain",
        "Twain: 1-2, 5\nWarner: 3-4",
    ],
)
def test_a_table_in_any_layout(agreement, tmp_path, table):
    (path := tmp_path / "Paine.csv").write_text(table)
    assert agreement(path) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("from,to,hand\n1,2,Twain\n4,5,Warner", "no hand from chapter 3"),
        ("from,to,hand\n1,,Twain\n3,5,Warner", "no hand from chapter 2"),
        ("chapter,hand\n1,Twain\n3,Warner", "no hand from chapter 2"),
        ("from,hand\n1,Twain\n3,\n5,Twain", "lacks a place or a hand"),
        ("from,hand\n1,Twain\n#N/A,Warner\n5,Twain", "lacks a place or a hand"),
        ("1,2,Twain\n3,5,Warner", "names a column of hands"),
    ],
)
def test_a_table_that_leaves_something_out_is_refused(agreement, tmp_path, table, said):
    (path := tmp_path / "Paine.csv").write_text(table)
    assert said in agreement(path)


def test_a_workbook(agreement, tmp_path):
    rows = [["Chapter", "Hand"], [1, "Twain"], [2], [3, "Warner"], [4], [5, "Twain"]]
    sheets = {"old": [rows[0], ["1-5", "Warner"]], "new": rows}
    path = write_xlsx(tmp_path / "Paine.xlsx", sheets, hidden=["old"], merged=["C3:C4", "C5:C6"])
    assert agreement(path) == pytest.approx(1, abs=0.01)
    assert "into a date" in agreement(
        write_xlsx(path, {"a": [rows[0], [date(2020, 1, 5), "Twain"]]})
    )


def test_a_number_that_may_have_lost_a_zero_is_refused(tmp_path, cli):
    scenes = "".join(f"SCENE {n}\n{prose(hand('ann', 300, n))}" for n in range(1, 12))
    (play := tmp_path / "play.txt").write_text(f"ACT 1\n{scenes}ACT 2\n{scenes}")
    table = write_xlsx(tmp_path / "t.xlsx", {"a": [["from", "hand"], [1, "A"], [2.1, "B"]]})
    assert "may stand for 2.10" in cli("localize", play, "--against", table)[2]


def test_our_own_stretches_are_read_back(study, cli, agreement, tmp_path):
    path, other = tmp_path / "ours.csv", "1 = Warner; 2 = Twain"
    options = "--by", "chapter", "--against", other, "--stretches", path
    assert cli("localize", study, "x", *options)[0] == 0
    assert {row[0] for row in csv.reader(path.read_text().splitlines())} > {"chapter", "scholar"}
    assert agreement(path) == pytest.approx(1)


def test_a_kept_division_may_name_a_table_in_the_study(tmp_path, cli):
    folder = study_of(tmp_path, [("ann", 5000), ("bob", 5000)], ("ann", "bob"))
    (folder / "Paine.csv").write_text("hand,from,to\nAnn Lee,token 0,token 4999\nbob,token 5000,")
    with (folder / "study.toml").open("a") as file:
        file.write('[[division]]\ntext = "x"\nagainst = "Paine.csv"\n')
    assert cli("report", folder, "--out", folder / "report.json")[0] == 0
    [division] = json.loads((folder / "report.json").read_text())["divisions"]
    assert division["against"]["agreement"] == pytest.approx(1, abs=0.02)


async def test_an_error_in_the_app_keeps_what_was_typed(study):
    async with opened(study) as (pilot, pane):
        for typed, said in (
            ("1 = Twain; 9 = Warner", "not a place"),
            ("1 = Clemens", "not one of"),
        ):
            await answer(pilot, "a", "scholar", typed)
            assert pilot.app.screen.query_one(Input).value == typed
            assert said in screen(pilot.app)
            await pilot.press("escape")
            await settled(pilot)
        await answer(pilot, "a", "scholar", "Paine: Twain: 1-2, 5; Warner: rest")
        assert pane.seen.scholar[1].agreement == pytest.approx(1, abs=0.01)
