"""No yes without a test that could have said no: own works, rivals, controls and quotations."""

from collections import Counter

import numpy as np
import pytest

from tests.authorship.conftest import AUTHORS, asked, authenticator, canon
from tests.generated import LEXICON, Made, edited, make, words, write_study
from workbench.analysis.authorship.choice import choose
from workbench.analysis.authorship.distances import measure_distances


def pupils(count, length=3000, strength=0.5):
    """Texts in Ann's manner, each with habits of its own."""
    bends = {f"pupil-{n}": {"author": ("ann", 0.4), "own": (n, strength)} for n in range(count)}
    return asked(length, **bends)


def without(made, *texts):
    labels = {text: name for text, name in made.sheet["author"].items() if text not in texts}
    return Made(made.texts, made.works, {"author": labels})


def answers(made, texts, author="ann", **options):
    judge = authenticator(made, **options)
    return [judge.authenticate(text, author) for text in texts]


def test_pupils_are_rejected_and_genuine_works_accepted_among_far_strangers():
    genuine = asked(**{f"g{n}": {"author": ("ann", 0.4), "work": (n, 0.1)} for n in range(20)})
    made = canon() | genuine | (others := pupils(20))
    own, theirs = (Counter(c.answer for c in answers(made, m.texts)) for m in (genuine, others))
    assert own["yes"] >= 14
    assert theirs["no"] >= 14
    assert own["no"] == theirs["yes"] == 0


@pytest.mark.parametrize("strength", [0.2, 0.3, 0.4])
def test_far_strangers_change_nothing_that_the_authors_works_found(strength):
    others = pupils(8, strength=strength)
    few = canon() | others
    many = few | make([f"far{n}" for n in range(12)], works=2, length=1500, author=0.9)
    for before, after in zip(answers(few, others.texts), answers(many, others.texts), strict=True):
        assert after.answer != "yes" or before.answer == "yes"
        figures = [[t.deviation() for t in c.own_works.testimonies] for c in (before, after)]
        assert figures[0] == pytest.approx(figures[1], abs=1e-3)


@pytest.mark.parametrize("known", [1, 2])
def test_one_or_two_works_among_far_strangers_give_no_yes(known):
    made = without(canon(), *(f"ann-{n}" for n in range(known + 1, 7)))
    true, imitation = answers(made, ["true", "imitation"])
    assert (true.answer, true.reason) == ("unsure", "no power")
    assert imitation.answer == "unsure"


def test_one_work_gives_no_no_on_trials_that_are_all_one_strangers():
    made = canon() | make(["paul"], works=8, length=3000, author=0.4, work=0.02)
    made = without(made, *(f"{name}-{n}" for name in AUTHORS for n in range(2, 7)))
    assert answers(made, ["outside"])[0].answer == "unsure"
    others_known = without(canon(), *(f"ann-{n}" for n in range(2, 7)))
    assert answers(others_known, ["outside"])[0].answer == "no"


def test_a_varied_canon_has_no_power():
    made = canon() | make(["ann"], works=2, length=3000, author=0.4, work=0.55)
    claims = answers(made | pupils(6), ["true", *(f"pupil-{n}" for n in range(6))])
    assert {claim.answer for claim in claims} == {"unsure"}
    assert claims[0].reason == "no power"


def test_in_a_canon_of_two_genres_a_text_is_compared_with_its_own():
    made = canon() | make(["ann"], works=12, length=3000, author=0.4, genre=0.7, work=0.1)
    tale = {"author": ("ann", 0.4), "genre": ("tale", 0.7)}
    made |= asked(genuine={**tale, "work": ("new", 0.1)}, forged={**tale, "work": ("zed", 0.5)})
    genuine, forged = answers(made, ["genuine", "forged"])
    assert {made.sheet["genre"][text] for text in genuine.own_works.nearest} == {"tale"}
    assert (genuine.answer, forged.answer) == ("yes", "no")


def test_a_genre_of_which_one_work_is_known_gives_neither_yes_nor_no():
    prose = {"author": ("ann", 0.4), "genre": ("prose", 0.7)}
    made = canon() | asked(known=prose, second={**prose, "work": ("second", 0.2)})
    made.sheet["author"]["known"] = "ann"
    assert answers(made, ["second"])[0].answer == "unsure"


def test_rivals_of_the_kind_give_a_ratio():
    rivals = {f"rival{n}" for n in range(20)}
    made = make(["ann", *sorted(rivals)], works=2, length=2000, author=0.3)
    made |= asked(2000, true={"author": ("ann", 0.3)}, outside={"author": ("zed", 0.3)})
    true, outside = answers(made, ["true", "outside"])
    assert (true.answer, true.ground, outside.answer) == ("yes", "peers", "no")
    assert len(true.comparison.peers) >= 3
    assert set(true.comparison.peers) <= rivals
    assert true.log10_lr > 0 > outside.log10_lr


def test_one_close_rival_is_faced_directly_and_the_rivals_new_work_gets_no_yes():
    def school(name, work):
        return {"school": ("both", 0.6), "author": (name, 0.15), "work": (work, 0.1)}

    made = without(canon(1500), *(f"{name}-{n}" for name in ("ann", "bob") for n in range(1, 7)))
    texts = {f"{name}{n}": school(name, f"{name}{n}") for name in ("ann", "bob") for n in range(16)}
    made |= asked(1500, **texts)
    made.sheet["author"] |= {f"{name}{n}": name for name in ("ann", "bob") for n in range(10)}
    own, rivals = (answers(made, [f"{a}{n}" for n in range(10, 16)]) for a in ("ann", "bob"))
    assert own[0].comparison.peers == ("bob",)
    assert own[0].comparison.weighing.by_lead
    assert sum(claim.answer == "yes" for claim in own) >= 3
    assert "yes" not in [claim.answer for claim in rivals]
    made.texts |= {f"ann{n}": made.texts[f"ann{n}"][:750] for n in range(10, 16)}
    assert "yes" not in [
        claim.answer for claim in answers(made, [f"ann{n}" for n in range(10, 16)])
    ]


def test_attribute_never_contradicts_the_claims():
    made = canon() | (others := pupils(6, strength=0.3))
    judge, outcomes = authenticator(made), Counter()
    for text in ("true", "outside", *others.texts):
        claims = [judge.authenticate(text, author) for author in AUTHORS]
        choice, said = choose(claims), {claim.author: claim.answer for claim in claims}
        assert (choice.outcome == "none") == (set(said.values()) == {"no"})
        assert choice.named is None or said[choice.named] == "yes"
        outcomes[choice.outcome] += 1
    assert len(outcomes) == 3


def test_a_known_imitation_that_passes_withholds_the_yes(tmp_path, ask):
    made = canon() | asked(perfect={"author": ("ann", 0.4)})
    made.sheet["author"]["imitation"] = "ann"
    entry = '[[imitation]]\ntext = "Imitation"\nof = "ANN"\n'
    folder = write_study(tmp_path, made, runs=entry)
    claim = ask("authenticate", folder, "true", "--author", "ann")["true"]
    assert (claim["answer"], claim["known_works"]) == ("yes", 6)
    assert claim["controls"] == [{"text": "imitation", "marked": True, "answer": "no"}]
    edited(folder, 'text = "Imitation"', 'text = "perfect"')
    sheet = folder / "labels/analyst.csv"
    sheet.write_text(sheet.read_text().replace("imitation,,ann", "imitation,,"))
    claim = ask("authenticate", folder, "true", "--author", "ann")["true"]
    assert (claim["answer"], claim["reason"]) == ("unsure", "control passes")
    assert ask("attribute", folder, "true")["true"]["outcome"] == "unsure"
    assert ask("authenticate", folder, "perfect")["perfect"]["reason"] == "known imitation"


@pytest.mark.parametrize(
    ("text", "of", "meant"), [("imitatio", "ann", "imitation"), ("imitation", "anne", "ann")]
)
def test_a_misspelt_imitation_is_refused(tmp_path, cli, text, of, meant):
    folder = write_study(tmp_path, canon(), runs=f'[[imitation]]\ntext = "{text}"\nof = "{of}"\n')
    code, _, err = cli("authenticate", folder, "true", "--author", "ann")
    assert code == 2
    assert f'Did you mean "{meant}"' in err


def cento(made, share):
    """A stranger's text, of which so much is replaced by runs of six words from Ann's works."""
    rng, text = np.random.default_rng(0), words(6000, 0, "cento", author=("zed", 0.4))
    for start in np.flatnonzero(rng.random(1000) < share) * 6:
        source, at = made.texts[f"ann-{rng.integers(1, 7)}"], rng.integers(2990)
        text[start : start + 6] = source[at : at + 6]
    return made | Made({"cento": text}, {"cento": "cento"})


def test_a_cento_passes_only_with_its_quotations_and_so_gets_no_yes():
    [claim] = answers(cento(canon(), 0.85), ["cento"])
    assert claim.own_works.answer == "yes"
    assert (claim.answer, claim.reason) == ("unsure", "borrowed phrases")
    assert claim.phrases.excessive


def test_shared_phrases_are_those_that_a_search_of_every_run_finds():
    made = cento(canon(), 0.1)
    judge, texts, labels = authenticator(made), made.texts, made.sheet["author"]
    phrases = judge.judge(judge.claim("cento", "ann"), in_full=True).phrases
    size = phrases.words

    def runs(*ids):
        return {tuple(texts[t][i : i + size]) for t in ids for i in range(len(texts[t]) - size + 1)}

    def share(text, known):
        strangers = (other for other in labels if labels[other] != "ann")
        only, own = runs(*known) - runs(*strangers), texts[text]
        starts = [i for i in range(len(own)) if tuple(own[i : i + size]) in only]
        return len({start + step for start in starts for step in range(size)}) / len(own)

    known = [f"ann-{n}" for n in range(1, 7)]
    assert phrases.share == pytest.approx(share("cento", known))
    assert phrases.own == pytest.approx([share(t, set(known) - {t}) * 6 / 5 for t in known])
    for phrase in phrases.longest:
        quoted = texts["cento"][phrase.start : phrase.stop]
        assert quoted == texts[phrase.source][phrase.source_start :][: len(quoted)]
    assert phrases.longest[0].stop - phrases.longest[0].start >= 6


def test_a_text_with_no_quirks_of_its_own_is_flagged_as_too_alike(tmp_path, ask):
    made = canon(8000) | make(["ann"], works=12, length=8000, author=0.4, work=0.35)
    made |= asked(8000, smooth={"author": ("ann", 0.4)})
    claim = ask("authenticate", write_study(tmp_path, made, runs=""), "smooth", "--author", "ann")
    assert claim["smooth"]["witnesses"][0]["too_alike"]
    assert "more like ann than ann's own works" in " ".join(claim["smooth"]["notes"])


def test_the_evidence_has_a_planted_habit_and_no_name(tmp_path, cli):
    made, habit = canon(), str(LEXICON[12])
    for text in (*(f"ann-{n}" for n in range(1, 7)), "true"):
        made.texts[text][5::12] = ["zeus"] * 250
    for text in set(made.sheet["author"]) - {f"ann-{n}" for n in range(1, 7)}:
        made.texts[text][5::60] = ["zeus"] * 50
    made.texts["true"][2::24] = [habit] * 125
    folder = write_study(tmp_path, made, runs="")
    for path in folder.rglob("*.txt"):
        path.write_text(path.read_text().replace("zeus", "Zeus"))
    lines = cli("authenticate", folder, "true", "--author", "ann")[1].splitlines()
    first_row = next(n for n, line in enumerate(lines) if line.startswith("Habit")) + 1
    assert lines[first_row].split()[0] == habit
    assert not [line for line in lines if line.startswith("zeus")]


@pytest.mark.parametrize("length", [2, 4, 16])
def test_passages_of_one_unchanging_style_lie_at_no_distance(length):
    """The expected distance is then 0, and a shift of every feature by d sds adds 100 d²."""
    rng = np.random.default_rng(length)
    roots = {str(n): rng.standard_normal((96, 2000)).astype(np.float32) for n in range(5)}
    roots["shifted"] = rng.standard_normal((96, 2000)).astype(np.float32) + 0.3
    distances = measure_distances(roots, [[text] for text in roots], length)
    own = np.mean([of_text.mean() for of_text in distances.own.values()])
    assert own == pytest.approx(0, abs=3.5 / length + 0.2)
    assert distances.text.mean() - own == pytest.approx(9, abs=1.5)
