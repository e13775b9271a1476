"""A label that belongs to authors, such as gender, must not pass on their own styles."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.generated import make, words, write_study
from workbench.analysis.protocol.alignment import align
from workbench.errors import InputError
from workbench.progress import silent
from workbench.questions.protocol.follow_up import align_axis, compare_partitions
from workbench.questions.protocol.question import control_series
from workbench.study.study import Study

AUTHORS = "ann bob cal dot eve fay gus hal ida jon".split()


def novelists(folder, run, effect=0.0, authors=AUTHORS, strays=()):
    """Three works by each author. Every other author is of the north, which has this effect."""
    made = make(authors, works=3, length=2100)
    made.sheet["region"] = {}
    for text, author in made.sheet["author"].items():
        region = ("north", "south")[(authors.index(author) + (text in strays)) % 2]
        made.texts[text] = words(2100, name=text, author=(author, 0.4), region=(region, effect))
        made.sheet["region"][text] = region
    return write_study(folder, made, f'[[run]]\nrole = "target"\n{run}\n')


def verdict(cli, folder):
    code, printed, errors = cli("run", folder, "--json", "--permutations", "499")
    assert code == 0, errors
    found = json.loads(printed)
    return found["verdict"], found["runs"][0]


@pytest.mark.parametrize("strays", [(), ("ann-1",), ("ann-1", "bob-2", "cal-3")], ids=len)
def test_a_meaningless_label_of_authors_is_not_found(tmp_path, cli, strays):
    said, target = verdict(cli, novelists(tmp_path, 'names = "region"', strays=strays))
    assert said["points_to"] == "undecidable"
    assert target["mean"]["p"] > 0.05
    assert target["unit"] == "author"
    assert "held out and shuffled" in said["sentence"]


def test_a_real_one_is_found_among_all_the_ways_of_labelling_authors(tmp_path, cli):
    said, target = verdict(cli, novelists(tmp_path, 'names = "region"', effect=0.6))
    assert said["points_to"] == "names"
    assert (target["labelings"], target["works"]) == (252, 30)  # ten choose five


def test_the_figure_is_that_of_a_study_with_each_author_as_one_work(tmp_path, cli):
    _, target = verdict(cli, folder := novelists(tmp_path, 'names = "region"', effect=0.2))
    sheet = folder / "labels/analyst.csv"
    sheet.write_text(sheet.read_text().replace("author", "work"))
    assert verdict(cli, folder)[1]["mean"] == pytest.approx(target["mean"])


def test_the_apps_further_tests_allow_for_the_authors_too(tmp_path):
    snapshot = Study(novelists(tmp_path, "")).load().snapshot
    run = control_series(snapshot, 99).target
    with pytest.raises(InputError, match="whole authors"):
        compare_partitions(snapshot, run.plan, "author", "region", silent)
    prepared, setting = snapshot.prepared, run.plan.setting_for("region")
    assert setting.by_whole_authors
    expected = align(prepared, run.axes, "region", run.plan.sheet["region"], setting)
    assert repr(align_axis(snapshot, run, "region")) == repr(expected)


def test_as_a_rival_it_is_held_out_by_author_too(tmp_path, cli):
    _, target = verdict(cli, novelists(tmp_path, 'rivals = ["region"]'))
    (rival,) = target["rivals"]
    assert rival["mean"]["p"] > 0.05
    assert (rival["unit"], rival["holds"], target["names_hold"]) == ("author", False, True)


@pytest.mark.parametrize("authors", [AUTHORS[:2], AUTHORS[:4]], ids=len)
def test_too_few_authors_can_show_nothing(tmp_path, cli, authors):
    folder = novelists(tmp_path, 'names = "region"', effect=0.6, authors=authors)
    said = json.loads(cli("run", folder, "--json")[1])["verdict"]
    assert said["points_to"] == "undecidable"
    assert "authors" in said["remedies"][0]


def test_a_tree_is_not_said_to_group_by_it(tmp_path, cli):
    _, printed, _ = cli("tree", novelists(tmp_path, ""), "--partition", "region")
    assert "Texts are not shown to group by region" in " ".join(printed.split())


@given(st.lists(st.tuples(*[st.integers(0, n) for n in (4, 2, 2)]), min_size=2, max_size=20))
def test_no_shuffle_parts_an_author_with_one_label_or_changes_anothers_tally(rows):
    from workbench.analysis.features.blocks import encode
    from workbench.analysis.methods.nulls import relabel
    from workbench.analysis.prepared_corpus import Setting
    from workbench.analysis.references.author_groups import author_groups

    works = {f"{author}/{work}": (author, label) for author, work, label in rows}
    authors, labels = ({work: str(facts[i]) for work, facts in works.items()} for i in (0, 1))
    groups = author_groups(labels, "author", authors, {work: work for work in works})
    units = [groups.group[work] if groups else work for work in works]
    _, codes = encode(list(labels.values()))
    labelings = relabel(codes, units, 20, 0, Setting(authors=groups).strata(works)).labelings
    for author in set(authors.values()):
        real, *shuffled = labelings[[authors[work] == author for work in works]].T.tolist()
        for labeling in shuffled:
            assert (
                len(set(labeling)) == 1 if len(set(real)) == 1 else sorted(labeling) == sorted(real)
            )
