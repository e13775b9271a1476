"""This table draws only the lines in view, so that its length does not slow the drawing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from workbench.render.cutting import distinct
from workbench.render.plain import plain
from workbench.tui.actions import Action, bindings
from workbench.tui.widgets.narrowing import fits, searchable

Cell = str | Text
_GAP = 2


@dataclass(frozen=True)
class Column:
    """A column has a title, an alignment, and rules for how it shrinks when room is short."""

    title: str
    right: bool = False
    least: int | None = None  # how narrow it may be cut when room is short; None for never
    optional: bool = False  # may be left out, rightmost first, if cutting is not enough
    named: bool = True  # its cells are names, which may lose their middles to stay distinct


def _safe(cell: Cell) -> str:
    return plain(str(cell)).replace("\n", " ").replace("\t", " ")


def tab_separated(lines: Sequence[Sequence[Cell]]) -> str:
    """Return the lines as tab-separated text, for pasting into a spreadsheet.

    A cell that a spreadsheet could read as a formula gets a leading apostrophe.
    """

    def field(cell: Cell) -> str:
        text = " ".join(plain(str(cell)).split())
        formula = text[:1] in ("=", "@") or (text[:1] in "+-" and text[1:].strip("0123456789.%±"))
        return f"'{text}" if formula else text

    return "\n".join("\t".join(map(field, line)) for line in lines)


class Table(ScrollView, can_focus=True):
    """This widget shows rows under a header, with a cursor. A `str` cell is text, never markup.

    After a slash, typing narrows the rows. `rows` and `keys` are then those that are left.
    """

    ACTIONS: Sequence[Action] = (Action("filter", "Filter the list, by typing", "slash", "filter"),)
    BINDINGS = bindings(
        ACTIONS,
        ("up", "move(-1)"),
        ("down", "move(1)"),
        ("pageup", "page(-1)"),
        ("pagedown", "page(1)"),
        ("home", "move(-1000000)"),
        ("end", "move(1000000)"),
    )

    @dataclass
    class Moved(Message):
        """The user moved the cursor."""

        table: "Table"

    class Opened(Moved):
        """The user clicked twice on a row. Panes bind Enter themselves."""

    def __init__(self, empty: str = "", **options: Any) -> None:
        super().__init__(**options)
        self.empty = empty
        self.columns: Sequence[Column] = ()
        self.rows: Sequence[Sequence[Cell]] = ()
        self.keys: Sequence[str] = ()
        self.cursor = 0
        self.typed, self._typing = "", False  # the filter, and whether keys are going into it
        self._every: tuple[Sequence[Sequence[Cell]], Sequence[str]] = (), ()
        self._unseen: Mapping[str, str] = {}
        self._entries: list[str] = []  # every row as it is searched, once that is needed
        self.lit: int | None = None  # characters of the cursor's row to highlight, if not all
        self._natural: list[int] = []
        self._cuts: dict[tuple[int, int], dict[str, str]] = {}
        self._fitted: dict[int, list[int]] = {}  # the columns' widths, by the table's width

    @property
    def key(self) -> str | None:
        """This is the key of the row under the cursor, or None if the table is empty."""
        return self.keys[self.cursor] if self.keys else None

    @property
    def all_keys(self) -> Sequence[str]:
        """These are the keys of all the rows, including those that the filter hides."""
        return self._every[1]

    def fill(
        self,
        columns: Sequence[Column],
        rows: Sequence[Sequence[Cell]],
        keys: Sequence[str],
        unseen: Mapping[str, str] | None = None,
    ) -> None:
        """Replace the contents. The cursor stays with its key, or else on its line.

        The filter searches a row's cells, its key, and any `unseen` words under that key.
        """
        self.columns, self._every, self._unseen = columns, (rows, keys), unseen or {}
        self._cuts, self._fitted, self._entries = {}, {}, []
        self._natural = [
            max(cell_len(column.title), *(cell_len(str(row[i])) for row in rows), 0)
            for i, column in enumerate(columns)
        ]
        self._narrow()

    def _narrow(self) -> None:
        key, (rows, keys) = self.key, self._every
        if self.typed:
            self._entries = self._entries or [
                searchable(" ".join([*map(str, row), key, self._unseen.get(key, "")]))
                for row, key in zip(rows, keys, strict=True)
            ]
            test = fits(self.typed)
            kept = [place for place, entry in enumerate(self._entries) if test(entry)]
            rows, keys = [rows[place] for place in kept], [keys[place] for place in kept]
        self.rows, self.keys = rows, keys
        self.virtual_size = Size(0, len(rows) + 1)
        self.cursor = max(0, min(self.cursor, len(keys) - 1))
        self.go_to(key if key in keys else None)
        self.refresh()

    def go_to(self, key: object) -> None:
        """Put the cursor on the row with this key, if any, and end a filter that hides it."""
        if self.typed and key not in self.keys and key in self.all_keys:
            self.typed, self._typing = "", False
            self._narrow()
        if key in self.keys and key != self.key:
            self._put_cursor(self.keys.index(key))
            self.call_after_refresh(self._reveal, centre=True)

    def _put_cursor(self, row: int) -> None:
        for place in (self.cursor, row):
            self.refresh_line(place + 1)
        self.cursor = row

    def action_filter(self) -> None:
        self._typing = True
        self.refresh()

    def on_key(self, event: events.Key) -> None:
        """Take the keys that edit the filter. Enter keeps it, and Escape ends it."""
        typed = self.typed
        if event.key == "escape" and (typed or self._typing):
            typed, self._typing = "", False
        elif not self._typing:
            return
        elif event.key == "enter":
            self._typing = False
        elif event.key in ("backspace", "ctrl+u"):
            typed = typed[:-1] if event.key == "backspace" else ""
        elif event.is_printable:
            typed += event.character or ""
        else:
            return
        event.stop()
        before, self.typed = self.key, typed
        self._narrow()
        if self.key != before:
            if typed:
                self.cursor = 0
            self.post_message(self.Moved(self))
        self.call_after_refresh(self._reveal)

    def _header(self, width: int) -> Text:
        line = self._line([column.title for column in self.columns], " ", width)
        line.stylize_before(Style(bold=True))
        if not (self.typed or self._typing):
            return line
        left = f"{len(self.keys):,} of {len(self.all_keys):,}"
        keys = "enter keeps, esc ends" if self._typing else "esc ends"
        state = Text(f" /{_safe(self.typed)}{'_' * self._typing} · {left} · {keys} ", "reverse")
        line.truncate(0 if self._typing else max(width - state.cell_len, 0), pad=True)
        return line + state

    def as_text(self) -> str:
        """Return the header and all the rows as tab-separated text."""
        return tab_separated([[column.title for column in self.columns], *self.rows])

    def _widths(self, room: int) -> list[int]:
        widths = list(self._natural)
        floors = [
            w if c.least is None else min(w, c.least)
            for c, w in zip(self.columns, widths, strict=True)
        ]

        def excess(sizes: list[int]) -> int:
            return sum(size + _GAP for size in sizes if size) - _GAP - room

        for i in reversed(range(len(widths))):
            if self.columns[i].optional and excess(floors) > 0:
                widths[i] = floors[i] = 0
        while (over := excess(widths)) > 0:
            slack = [width - floor for width, floor in zip(widths, floors, strict=True)]
            if not any(slack):
                break
            widths[slack.index(max(slack))] -= max(1, min(over, max(slack)) // 4)
        return widths

    def render_line(self, y: int) -> Strip:
        width, base = self.scrollable_content_region.width, self.rich_style
        place = y - 1 + int(self.scroll_offset.y)
        if y == 0:
            line = self._header(width)
        elif place < len(self.rows):
            line = self._line(self.rows[place], "▸" if place == self.cursor else " ", width)
            if place == self.cursor:
                line.truncate(width, pad=True)
                line.stylize(
                    Style(reverse=True) if self.has_focus else Style(bold=True), 0, self.lit
                )
        else:
            empty = "No row has those words." if self.all_keys else self.empty
            line = Text(f" {empty}" if y == 1 else "")
        strip = Strip(list(line.render(self.app.console))).apply_style(base)
        return strip.crop_extend(0, width, base)

    def _line(self, cells: Sequence[Cell], mark: str, room: int) -> Text:
        line = Text(mark, end="")
        if room not in self._fitted:
            self._fitted[room] = self._widths(room - 1)
        for place, (width, cell) in enumerate(zip(self._fitted[room], cells, strict=True)):
            if width:
                column, safe = self.columns[place], _safe(cell)
                if cell_len(safe) > width and column.named:
                    safe = self._cut(place, width).get(safe, safe)
                text = cell.copy() if isinstance(cell, Text) and cell.plain == safe else Text(safe)
                text.truncate(width, overflow="ellipsis")
                text.align("right" if column.right else "left", width)
                line.append_text(text).append(" " * _GAP)
        return line

    def _cut(self, column: int, width: int) -> dict[str, str]:
        """Return a map from a column's names to forms cut to `width`, with no two cut alike."""
        if (column, width) not in self._cuts:
            names = list(dict.fromkeys(_safe(row[column]) for row in self._every[0]))
            self._cuts[column, width] = dict(zip(names, distinct(names, width), strict=True))
        return self._cuts[column, width]

    def action_move(self, rows: int) -> None:
        cursor = max(0, min(self.cursor + rows, len(self.rows) - 1))
        if cursor != self.cursor:
            self._put_cursor(cursor)
            self._reveal()
            self.post_message(self.Moved(self))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disable sideways scrolling, which a table never does, so its pane gets those keys."""
        return action not in ("scroll_left", "scroll_right")

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 2))

    def _reveal(self, centre: bool = False) -> None:
        """Scroll to the cursor's row. With `centre`, a row that was out of view goes mid-way."""
        now, height = int(self.scroll_offset.y), self.size.height
        top = min(self.cursor, max(now, self.cursor - height + 2))
        if centre and top != now:
            top = max(self.cursor - (height - 1) // 2, 0)
        self.scroll_to(y=top, animate=False, immediate=True)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and at.y > 0 and (place := at.y - 1 + int(self.scroll_offset.y)) < len(self.rows):
            self.action_move(place - self.cursor)
            if event.chain == 2:
                self.post_message(self.Opened(self))

    def on_resize(self) -> None:
        self.call_after_refresh(self._reveal, centre=True)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self._typing = False
        self.refresh()
