"""This module gives each text one name and each label one colour, for every tab."""

from functools import cached_property, partial

from rich.text import Text

from workbench.errors import InputError, attempt
from workbench.questions.explore.presentation.names import own_titles
from workbench.render.colours import colours_of
from workbench.render.plain import one_line
from workbench.study.snapshot import Snapshot


class Naming:
    """This says how the texts and the labels of one snapshot are shown."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    @cached_property
    def _titles(self) -> dict[str, str]:
        texts = self._snapshot.catalogue.texts
        titles = zip(texts, own_titles([*texts], (t.title for t in texts.values())), strict=True)
        return {id: id.replace("_", " ") if title == id else title for id, title in titles}

    def title(self, text: str) -> str:
        """Return a text's title, with its id if another text has that title."""
        return one_line(self._titles.get(text, text))

    @cached_property
    def colours(self) -> dict[str, str]:
        """This maps labels to colours. The labels of the study's own question are served first."""
        snapshot, colours = self._snapshot, dict[str, str]()
        chosen = [attempt(partial(snapshot.select, run.texts)) for run in snapshot.targets[:1]]
        first = [text for texts in chosen if not isinstance(texts, InputError) for text in texts]
        for column in snapshot.labels.analyst.values():
            foremost = sorted({column[text] for text in first if text in column})
            colours = colours_of([*foremost, *sorted(set(column.values()))]) | colours
        return colours

    def label(self, label: str) -> Text:
        """Return a label in its colour."""
        return Text(one_line(label), self.colours.get(label, ""))
