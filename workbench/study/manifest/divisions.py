"""This module defines how study.toml keeps a search for hands for the report."""

from workbench.study.manifest.schema import Count, TomlTable, Word, Words


class DivisionEntry(TomlTable):
    """This is one kept search for hands. Its keys are the options of `workbench localize`."""

    text: Word
    among: Words = ()
    partition: str | None = None
    no_references: bool = False
    hands: Count | None = None
    by: Word | None = None
    against: str | None = None
