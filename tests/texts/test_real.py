"""Files as their editors ship them."""

from collections import Counter
from itertools import combinations

from tests.shared import MIRROR, needs_shared
from tests.texts.making import catalogue_of, command, write

pytestmark = needs_shared


def entries(paths, keys=None):
    return "".join(
        f'[[text]]\nid = "{id}"\npath = "{path}"\n{(keys or {}).get(id, "")}\n'
        for id, path in paths.items()
    )


def test_misnamed_files_are_caught(tmp_path, capsys):
    names = "Marx_Das-Kapital", "Engels_Das-Kapital", "Marx_Manifest", "Engels_Umrisse"
    paths = {name: next(MIRROR.glob(f"deutschestextarchiv/**/{name}*.xml")) for name in names}
    kapital = 'opens = "Der Reichtum der Gesellschaften"'
    keys = (
        kapital,
        kapital,
        'opens = "Ein Gespenst geht um in Europa"',
        'opens = "Die Nationalokonomie"',
    )
    write(tmp_path, {}, entries(paths, dict(zip(names, keys, strict=True))), "de")
    code, out, _ = command(capsys, "verify", tmp_path, "--accept")
    states = [line.split()[0] for line in out.splitlines() if line[:1].isalpha()]
    assert (code, states) == (1, ["mismatch", "mismatch", "mismatch", "verified"])


def test_three_editions_of_the_poetics_have_nearly_one_profile(tmp_path):
    paths = dict(enumerate(sorted(MIRROR.glob("gregorycrane/**/*.xml"))))
    corpus = catalogue_of(tmp_path, toml=entries(paths), language="grc").prepared.corpus
    profiles = [
        Counter(word for token in tokens.tolist() if len(word := corpus.types[token]) <= 5)
        for tokens in corpus.tokens.values()
    ]
    assert len(profiles) == 3
    for one, other in combinations(profiles, 2):
        assert (one & other).total() / max(one.total(), other.total()) > 0.975


def test_slots_without_spaces_and_empty_last_slots(tmp_path):
    works = {"phaedo": "tlg0059/tlg004", "anabasis": "tlg0032/tlg006"}
    paths = {id: next(MIRROR.glob(f"pthu/**/{work}/*/1/tf/1.0")) for id, work in works.items()}
    texts = catalogue_of(tmp_path, toml=entries(paths), language="grc").texts
    assert texts["phaedo"].text.words(3, 5) == ["φαιδων", "παρεγενου"]
    assert texts["anabasis"].text.words()[-1] == "φαρναβαζον"
