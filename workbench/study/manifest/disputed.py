"""This module defines what study.toml may say about a disputed text, and about an imitation."""

from workbench.study.manifest.runs import Selection
from workbench.study.manifest.schema import TomlTable, Word, Words


class DisputedEntry(TomlTable):
    """A disputed text is no known work of anyone's, whatever its label."""

    text: Word
    author: Word | None = None  # for whom it is claimed; by default its label
    names: str | None = None
    among: Words = ()
    strangers: Selection = {}
    family: Word | None = None  # for General Impostors
    features: Word | None = None  # the family of the score
    scorer: Word | None = None


class ImitationEntry(TomlTable):
    """An imitation is known not to be an author's, and is a control in claims for them."""

    text: Word
    of: Word
