"""What study.toml says about sources and texts."""

from workbench.study.schema import Table


class SourceEntry(Table):
    path: str | None = None
    url: str | None = None
    sha256: str | None = None
    edition: str = ""
    repository: str = ""
    licence: str = ""


class TextEntry(Table):
    id: str
    title: str = ""
    source: str | None = None
    work: str | None = None
    opens: str | None = None


class Reading(Table):
    """The top-level keys that say what is read, and how."""

    language: str
    normalise: bool = True
    exclude: tuple[str, ...] = ()
    source: dict[str, SourceEntry] = {}
    text: tuple[TextEntry, ...] = ()
