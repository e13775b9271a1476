"""This module describes the ready-made sets of controls and strangers without fetching them."""

import csv
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from workbench.analysis.features.profiles import by_nearness, profile_of
from workbench.study.bundled.studies import corpora_folder
from workbench.study.selection import fold
from workbench.study.texts.loading import StudyText
from workbench.text.language import language as language_rules

FROM_DEMO = "english-political"
PROFILES = corpora_folder() / "controls" / "profiles.csv"
_SAMPLED_TEXTS, _SAMPLED_TOKENS = 50, 20_000


@dataclass(frozen=True)
class ControlSet:
    """This holds a ready-made set's description, language and download size."""

    description: str
    language: str
    megabytes: int  # This is the size of the download.

    @property
    def size(self) -> str:
        return f"{self.megabytes} MB" if self.megabytes else "no download"


CONTROLS = {
    "greek-prose": ControlSet("Greek prose, Plato to Theophrastus", "grc", 17),
    "greek-drama": ControlSet("Greek drama: tragedy and comedy", "grc", 8),
    "latin-prose": ControlSet("Latin prose, Cicero to Ammianus", "la", 19),
    "latin-verse": ControlSet("Latin verse, Plautus to Prudentius", "la", 13),
    "english-fiction": ControlSet("English novels, Dickens to Forster", "en", 27),
    FROM_DEMO: ControlSet("English political prose: presidents' messages", "en", 0),
    "english-drama": ControlSet("Early modern English plays", "en", 10),
    "german-drama": ControlSet("German plays, Lessing to Schnitzler", "de", 17),
    "french-fiction": ControlSet("French novels, 1840-1900", "fr", 15),
}


def suited(language: str) -> list[str]:
    """Return the names of the ready-made sets in a language."""
    return [name for name, entry in CONTROLS.items() if entry.language == language]


def nearest_first(language: str, texts: Collection[StudyText]) -> list[str]:
    """Return the names of a language's sets, with the set most like these texts first.

    Likeness is measured on the frequencies of the commonest words.
    """
    in_language = [text.text for text in texts if text.language == language]
    if len(names := suited(language)) < 2 or not in_language:
        return names
    sample = [
        (t.types, t.tokens[:_SAMPLED_TOKENS])
        for t in in_language[:: len(in_language) // _SAMPLED_TEXTS + 1]
    ]
    return by_nearness(profile_of(sample), {name: _profiles()[name] for name in names})


@cache
def _profiles() -> dict[str, dict[str, float]]:
    profiles: dict[str, dict[str, float]] = {}
    for row in csv.DictReader(PROFILES.read_text("utf-8").splitlines()):
        profiles.setdefault(row["set"], {})[row["word"]] = float(row["per_million"])
    return profiles


def offers(
    language: str, texts: Collection[StudyText], others: Mapping[str, str] = {}
) -> dict[str, str]:
    """Map the name of each set in a language to a description, in the order in which to offer them.

    The extra choices in `others` follow the sets, but precede any set that consists mostly of the
    same files as `texts`.
    """
    names, ours = nearest_first(language, texts), {text.sha256 for text in texts}
    useful: dict[str, str] = {}
    same: dict[str, str] = {}
    for name in names:
        words = f"{CONTROLS[name].description} ({CONTROLS[name].size})"
        theirs = _hashes(name)
        if 2 * len(theirs & ours) > len(theirs):
            same[name] = f"{words}: mostly your own texts, so no independent control"
        else:
            useful[name] = words + (", the nearest" if names[1:] and not useful else "")
    return {**useful, **others, **same}


@cache
def _hashes(name: str) -> set[str]:
    manifest = corpora_folder() / "controls" / name / "study.toml"
    return set(re.findall("[0-9a-f]{64}", manifest.read_text("utf-8") if manifest.exists() else ""))


def advice(language: str) -> str:
    """Say how a study in this language can obtain controls 1 to 3."""
    how = "in the app, or with `workbench fetch STUDY --controls"
    if names := suited(language):
        return (
            f"Borrow some ({how} NAME`): {', '.join(names)}, or a folder; or mark some of the"
            " study's own. A set that consists mostly of your own texts cannot serve."
        )
    return (
        f"None is ready-made in {language_rules(language).name}. Borrow a folder of texts of "
        f"undoubted authorship ({how} FOLDER`), or mark some of the study's own."
    )


def unsuited(names: Iterable[str], language: str) -> list[str]:
    """Return a warning for each named ready-made set that is not in the given language."""
    return [
        f'The controls "{name}" are in {language_rules(CONTROLS[name].language).name}, so they '
        f"cannot vouch for texts in {language_rules(language).name}. {advice(language)}"
        for name in dict.fromkeys(map(fold, names))
        if name in CONTROLS and CONTROLS[name].language != language
    ]
