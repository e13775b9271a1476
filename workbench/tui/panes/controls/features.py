"""These dialogs choose a run's families of features, and make or change a family."""

from collections.abc import Mapping

from workbench.analysis.features.spec import LARGEST_SIZE, LONGEST_NGRAM, PROTOCOL
from workbench.questions.protocol.edits import edit_run
from workbench.questions.wording import family_words
from workbench.study.features.edits import SHARED_WORDS, delete_family, save_family, typed_family
from workbench.study.features.families import USUAL_SIZE
from workbench.study.manifest.runs import run_names
from workbench.tui.dialogs import Choose, ChooseMany, Confirm, Form
from workbench.tui.panes.base import Pane

_HINTS = {
    "name": "as tables will call it",
    "items": "words characters endings punctuation metre",
    "n": f"how many in a row: 1 to {LONGEST_NGRAM}",
    "layer": "form, accented, lemma or pos",
    "size": f"keep this many: 2 to {LARGEST_SIZE:,} ({USUAL_SIZE})",
    "culling": "keep only items in this % of texts",
    "word_list": "a file of the only words to count",
    "dictionary": "yes looks all lemmas up",
    "proper_names": "no leaves them out",
}
_METRE_HINTS = {key: _HINTS[key] for key in ("name", "items", "size", "culling")} | {
    "scansion": "own, or file for the files' scansion"
}
_STARTS: dict[str, Mapping[str, object]] = {
    "commonest words": {"name": "words", "items": "words", "n": 1},
    "words that every text has": {"name": "shared", **SHARED_WORDS},
    "word pairs": {"name": "pairs", "items": "words", "n": 2},
    "character 4-grams": {"name": "characters", "items": "characters", "n": 4},
    "punctuation": {"name": "punctuation", "items": "punctuation", "n": 1},
    "metre": {"name": "metre", "items": "metre", "scansion": "own"},
    "last letters": {"name": "last letters", "items": "endings", "n": 1},
    "Greek words with their accents": {
        "name": "accented",
        "items": "words",
        "n": 1,
        "layer": "accented",
    },
    "lemmas": {"name": "lemmas", "items": "words", "n": 1, "layer": "lemma"},
    "part-of-speech triples": {"name": "tags", "items": "words", "n": 3, "layer": "pos"},
}


def features_menu(pane: Pane, run: str | None) -> None:
    """Offer to choose the named run's families, or to make, change or delete a family."""
    own, families = pane.snapshot.manifest.features, pane.snapshot.families.by_name
    options = {"choose:": "Choose among the families"} if run else {}
    options |= {f"change:{name}": f"Change {name}: {family_words(families[name])}" for name in own}
    options |= {f"new:{what}": f"New: {what}" for what in _STARTS}
    options |= {f"delete:{name}": f"Delete {name}" for name in own}

    def chosen(answer: str) -> None:
        step, _, name = answer.partition(":")
        if step == "choose" and run:
            _choose(pane, run)
        elif step == "new":
            _form(pane, f"A new family for {run or 'the study'}", None, _STARTS[name], run)
        elif step == "change":
            keys = own[name].model_dump() | {"name": name, "n": own[name].length}
            _form(pane, f"The family {name}", name, keys, run)
        else:
            question = Confirm(f"Delete the family {name}, and take it off every run?")
            pane.ask(question, lambda _: pane.edit(delete_family, name))

    pane.ask(Choose(f"What {run or 'the study'} counts", options), chosen)


def _choose(pane: Pane, run: str) -> None:
    def save(names: list[str]) -> None:
        usual = names == [family.name for family in PROTOCOL]
        pane.edit(edit_run, run, {"families": None if usual else names})

    families, runs = pane.snapshot.families, pane.snapshot.manifest.run
    entry = dict(zip(run_names(runs), runs, strict=True)).get(run)
    ticked = [family.name for family in families.named(entry.families if entry else ())]
    options = {name: f"{name}: {family_words(family)}" for name, family in families.by_name.items()}
    pane.ask(ChooseMany(f"The families of {run}, and of its controls", options, ticked), save)


def _form(
    pane: Pane, prompt: str, old: str | None, keys: Mapping[str, object], run: str | None
) -> None:
    def written(key: str) -> str:
        value = {"layer": "form", "proper_names": True, **keys}.get(key)
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:g}" if value and isinstance(value, float) else str(value or "")

    hints = _METRE_HINTS if keys.get("items") == "metre" else _HINTS
    form = Form(prompt, {key: (written(key), hint) for key, hint in hints.items()}, typed_family)
    pane.ask(form, lambda typed: pane.edit(save_family, old, *typed, run))
