"""What study.toml says about the searches for hands that are kept for the report."""

from workbench.study.manifest.schema import Count, TomlTable, Word, Words


class DivisionEntry(TomlTable):
    """Its keys are the options of `workbench localize`."""

    text: Word
    among: Words = ()
    partition: str | None = None
    no_references: bool = False
    hands: Count | None = None
    by: Word | None = None
    against: str | None = None
