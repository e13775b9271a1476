"""Which written names are one person's."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.study import people

ONE_PERSON = [
    ["Austen, Jane", "Jane Austen", "AUSTEN, JANE", "Austen, J.", "Austen, Jane, 1775-1817"],
    ["Austen", "Austen, Jane"],
    ["Austen, J. (1775-1817)", "Jane Austen"],
    ["Balzac, Honoré de (1799-1850)", "Honore de Balzac"],
    ["Lawrence, D. H. (David Herbert), 1885-1930", "D.H. Lawrence", "DH Lawrence", "Lawrence D H"],
    ["Sand, George [Aurore Dupin]", "George Sand"],
    ["Doyle, Arthur Conan, Sir", "Sir Arthur Conan Doyle", "Conan Doyle, Arthur"],
    ["Pliny the Younger", "Pliny, the Younger", "Pliny (the younger)"],
    ["Pseudo-Plato", "Ps.-Plato", "[Plato]", "Plato [pseudo]"],
    ["Seneca, Lucius Annaeus, ca. 4 B.C.-65 A.D.", "L. Annaeus Seneca"],
]
DIFFERENT_PEOPLE = [
    ["Brontë, A.", "Brontë, C.", "Emily Brontë"],
    ["Lawrence, D. H.", "Lawrence, T. E."],
    ["Dumas, Alexandre, 1802-1870", "Dumas, Alexandre (1824-1895)"],
    ["Dumas, Alexandre, b. 1802", "Dumas, Alexandre, b. 1824"],
    ["Alexandre Dumas père", "Alexandre Dumas fils"],
    ["Seneca (the Elder)", "Seneca (the Younger)", "Seneca [pseudo]"],
    ["Plato", "[Plato]"],
    ["Gregory of Nyssa", "Gregory of Nazianzus"],
    ["Philostratus (sophist)", "Philostratus (Lemnian)"],
    ["M. Tullius Cicero", "Cicero, Quintus Tullius"],
    ["writer1", "writer2", "writer 1", "writer 12"],
    ["Hand A", "Hand B", "A", "B"],
    ["Fletcher", "Beaumont and Fletcher"],
    ["GautierJ", "Théophile Gautier"],
    ["曹雪芹", "高鶚"],
]
UNSURE = [
    ["John Adams", "John Quincy Adams"],
    ["Bush, George", "Bush, George W."],
    ["Dumas, Alexandre", "Dumas, Alexandre, fils"],
    ["Plato", "late Plato"],
    ["Mrs. Henry Wood", "Henry Wood"],
]


@pytest.mark.parametrize("names", ONE_PERSON)
def test_variants_of_a_name_get_one_label(names):
    assert len(set(people.label_people(names).values())) == 1
    assert all(people.may_be_one_person(*pair) for pair in combinations(names, 2))


@pytest.mark.parametrize("names", DIFFERENT_PEOPLE)
def test_different_people_get_different_labels(names):
    assert len(set(people.label_people(names).values())) == len(names)
    assert not any(people.may_be_one_person(*pair) for pair in combinations(names, 2))


@pytest.mark.parametrize("names", UNSURE)
def test_names_that_only_may_be_one_persons_stay_apart(names):
    assert people.may_be_one_person(*names) and not people.surely_one_person(*names)
    assert len(people.doubtful_pairs(people.label_people(names).values())) == 1


@pytest.mark.parametrize(
    "names",
    [
        ["Brontë", "Brontë, A.", "Brontë, C."],
        ["Smith, J.", "Smith, John", "Smith, Jane"],
        ["Dumas, Alexandre", "Dumas, Alexandre, 1802-1870", "Dumas, Alexandre, 1824-1895"],
    ],
)
def test_a_name_that_fits_two_people_joins_neither(names):
    assert len(set(people.label_people(names).values())) == 3
    assert people.possible_matches(names[0], names[1:]) == names[1:]


def test_a_sure_match_shuts_out_a_possible_one():
    assert people.possible_matches("Twain", ["Mark Twain", "Warner"]) == ["Mark Twain"]
    assert people.possible_matches("seneca", ["Seneca the Elder", "Seneca"]) == ["Seneca"]


NAMES = [name for names in (*ONE_PERSON, *DIFFERENT_PEOPLE, *UNSURE) for name in names]


@given(st.lists(st.sampled_from(NAMES) | st.text(min_size=1, max_size=12), max_size=25))
def test_no_label_covers_two_people_whatever_the_order(names):
    labels = people.label_people(names)
    assert labels == people.label_people(reversed(names))
    for first, second in combinations(labels, 2):
        assert labels[first] != labels[second] or people.may_be_one_person(first, second)
