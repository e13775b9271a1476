"""The Explore tab draws a sentence, then a list of texts or words with its picture."""

from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from workbench.analysis.explore.zeta import Marker
from workbench.questions.explore.presentation import words
from workbench.questions.explore.presentation.drawing import (
    SHADES,
    alike_branches,
    map_lines,
    map_order,
    tree_lines,
)
from workbench.questions.explore.presentation.names import text_names
from workbench.questions.explore.presentation.scatter import (
    label_styles,
    marks,
    marks_legend,
    segments_chart,
    texts_chart,
    view_marks,
)
from workbench.questions.explore.presentation.views import label_names
from workbench.questions.explore.result import Exploration
from workbench.questions.wording import count, figure, item, percent
from workbench.render.cutting import cut
from workbench.render.plain import one_line
from workbench.render.plot import glyphs
from workbench.study.manifest.views import ViewEntry
from workbench.text.usual_spellings import UsualSpellings
from workbench.tui.widgets.plot import Plot
from workbench.tui.widgets.table import Cell, Column, Table

_FRAME = 7  # cells taken by a table's cursor, its scrollbar and the gaps between three columns
_NEIGHBOURS = 3
_NAMES = 16  # the least room for names, so that a folded branch can say what it holds


class ExploreCanvas(Vertical):
    """This widget draws an exploration as a tree, a distance map, a scatter or Zeta's lists."""

    def __init__(self) -> None:
        super().__init__()
        self.kept: Sequence[ViewEntry] = ()  # the views that the report has
        self.spellings = UsualSpellings({})
        self.table, self._plot = Table(), Plot()
        self._title, self._believe, self._foot = (
            Static(id=name, markup=False, classes="" if name == "believe" else "line")
            for name in ("title", "believe", "foot")
        )
        self.seen: Exploration | None = None
        self.folded: set[int] = set()  # each folded branch, as a bit mask of its texts
        self.all_named, self.by_text = True, False
        self._node_of: dict[str, int] = {}
        self._folded_for: list[str] = []

    def compose(self) -> ComposeResult:
        yield from (self._believe, self._title, Horizontal(self.table, self._plot), self._foot)

    def say(self, title: str, message: str) -> None:
        """Show a title and a message in place of the picture."""
        self.seen = None
        self.remove_class("-stale", "-plotted")
        self._title.update(title)
        self._believe.update(one_line(message))
        self._foot.update("")
        self.table.fill([], [], [])

    def show(self, seen: Exploration) -> None:
        """Draw an exploration. If its texts differ from the last one's, unfold every branch."""
        self.seen, kind = seen, seen.view.kind
        if seen.texts != self._folded_for:
            self.folded, self._folded_for = set(), seen.texts
        self.remove_class("-stale")
        self.set_class(kind not in ("tree", "map"), "-plotted")
        kept = " · kept" if seen.settled in self.kept else ""
        self._title.update(one_line(words.view_title(seen) + kept), layout=False)
        draw = {"tree": self._tree, "map": self._map, "zeta": self._zeta}.get(kind, self._scatter)
        said, notes = draw(seen), [*words.view_notes(seen)]
        keys = "l, " if self.marker else ""
        more = [f"({count(len(notes), 'note')}: {keys}Enter)"] if notes else []
        self._believe.update(one_line(" ".join([*said, *more])), layout=False)
        self.on_table_moved()

    def _columns(self, seen: Exploration) -> tuple[list[str], list[Cell], int]:
        """Return the texts' names, their coloured labels, and the width left for the drawing."""
        width, colours = self.screen.size.width, label_styles(view_marks(seen))
        names, labels = text_names(seen, max(width // 4 + 4, 12)), label_names(seen, width // 8)
        styles = (colours.get(seen.labels.get(text, ""), "") for text in seen.texts)
        used = max(*map(cell_len, names), _NAMES) + max(*map(cell_len, labels), 6)
        return names, [*map(Text, labels, styles)], max(width - used - _FRAME, 8)

    def _fill(self, seen: Exploration, third: str, rows: dict[str, list[Cell]]) -> None:
        room = max(6, *(cell_len(str(row[1])) for row in rows.values()))
        columns = (
            Column("Text"),
            Column(cut(seen.partition or "", room)),
            Column(third, least=8, named=False),
        )
        self.table.fill(columns, list(rows.values()), list(rows))

    def _tree(self, seen: Exploration) -> list[str]:
        tree, (names, labels, room) = seen.tree, self._columns(seen)
        drawn, self._node_of = tree_lines(seen, room, self.folded), {}
        rows: dict[str, list[Cell]] = {}
        widest = max(*map(cell_len, names), _NAMES)
        for node, line in zip(drawn.nodes, drawn.lines, strict=True):
            first, *rest = inside = tree.texts(node)
            cells: list[Cell] = [names[first], labels[first], line]
            if rest:
                cells[0] = Text(cut(f"+{len(rest)} with {names[first]}", widest), "bold")
                kinds = Counter(str(labels[text]) for text in inside)
                cells[1] = cells[1] if len(kinds) == 1 else "mixed"
            rows[seen.texts[first]], self._node_of[seen.texts[first]] = cells, node
        self._fill(seen, "Support, %" if tree.rooted else "Lists / resamplings, %", rows)
        return words.tree_sentences(seen)

    def _map(self, seen: Exploration) -> list[str]:
        names, labels, room = self._columns(seen)
        lines = zip(map_order(seen), map_lines(seen, room), strict=True)
        self._fill(
            seen,
            "The same texts →",
            {seen.texts[i]: [names[i], labels[i], line] for i, line in lines},
        )
        shades = zip(glyphs(SHADES), ("2%", "8%", "25%", "60%"), strict=False)
        key = ", ".join(f"{shade} {share}" for shade, share in shades)
        return [f"A solid block is a group of like texts. Among the nearest pairs: {key}."]

    def _scatter(self, seen: Exploration) -> list[str]:
        wide, letters = self.screen.size.width >= 130, view_marks(seen)
        names = text_names(seen, 40 if wide else 17)
        rows = [
            [f"{letters.get(seen.labels.get(t, ''), '?')} {n}"]
            for t, n in zip(seen.texts, names, strict=True)
        ]
        self.table.fill([Column("Text", least=8)], rows, seen.texts)
        across, up = words.axes_words(seen)
        return [words.scatter_sentence(seen), f"{across} → {up} ↑."]

    def _zeta(self, seen: Exploration) -> list[str]:
        zeta, wide = seen.zeta, self.screen.size.width >= 130
        letters = marks(zeta.sides)
        if self.by_text:
            names = dict(zip(seen.texts, text_names(seen, 36 if wide else 14), strict=True))
            order = sorted(zeta.leans, key=lambda text: -zeta.leans[text])
            columns = [Column("Text", least=8), Column(letters[zeta.sides[0]], right=True)]
            self.table.fill(columns, [[names[t], percent(zeta.leans[t])] for t in order], order)
        else:
            markers = sorted(zeta.markers, key=lambda marker: -abs(marker.zeta))
            rows = [
                [
                    letters[zeta.sides[m.zeta < 0]],
                    item(m.word, zeta.family, self.spellings),
                    figure(abs(m.zeta)),
                    *map(percent, m.shares),
                ]
                for m in markers
            ]
            shares = (Column(f"In {letters[side]}", True, optional=True) for side in zeta.sides)
            columns = [Column(""), Column("Word", least=9), Column("Zeta", True), *shares]
            self.table.fill(columns, rows, [marker.word for marker in markers])
        self._plot.show(segments_chart(seen))
        self._plot.point(None)
        first, second = (f"{letters[side]} {cut(one_line(side), 14)}" for side in zeta.sides)
        key = f"Segments, by % of the words of {first} → and {second} ↑  · others"
        self._foot.update(key, layout=False)
        return [words.zeta_sentence(zeta)]

    @property
    def marker(self) -> Marker | None:
        """This is the Zeta marker word under the cursor, or None if no such words are listed."""
        if self.seen is None or self.seen.view.kind != "zeta" or self.by_text:
            return None
        return next((m for m in self.seen.zeta.markers if m.word == self.table.key), None)

    def on_table_moved(self) -> None:
        if (seen := self.seen) is None or (text := self.table.key) is None:
            return
        if (kind := seen.view.kind) == "zeta":
            if self.by_text:
                self._plot.show(segments_chart(seen, text))
            return
        row, width = seen.texts.index(text), self.screen.size.width
        if kind in ("tree", "map"):
            near = words.neighbours_words(
                seen, row, _NEIGHBOURS, max((width - 16) // _NEIGHBOURS - 6, 8)
            )
            self._foot.update(f"Nearest: {' · '.join(near)}", layout=False)
            return
        self._plot.show(
            texts_chart(
                seen, [row, *(i for i in range(len(seen.texts)) if self.all_named and i != row)]
            )
        )
        self._plot.point(*seen.projection[0][row])
        self._foot.update(
            marks_legend(view_marks(seen), width - 2, seen.labels.get(text)), layout=False
        )

    def on_plot_picked(self, event: Plot.Picked) -> None:
        if (seen := self.seen) and seen.view.kind != "zeta" and (canvas := self._plot.canvas):
            cells = (
                canvas.cells_between(point, (event.x, event.y))
                for point in seen.projection[0].tolist()
            )
            self.table.go_to(min(zip(cells, seen.texts, strict=True))[1])
            self.on_table_moved()

    def fold(self, shut: bool) -> None:
        """Fold or open a branch of the tree at the cursor.

        With `shut`, fold the branch that the cursor's line belongs to, unless that is the whole
        tree. Otherwise open the folded branch that the line stands for.
        """
        if (seen := self.seen) is None or (node := self._node_of.get(self.table.key or "")) is None:
            return
        tree = seen.tree
        if not shut:
            self.folded.discard(tree.members[node])
        elif (node := tree.parents[node]) != tree.root:
            self.folded.add(tree.members[node])
            self.table.go_to(seen.texts[tree.texts(node)[0]])
        self.show(seen)

    def fold_alike(self) -> None:
        """Fold every branch whose texts share one label, or open all branches if any is folded.

        If no branch has a single label, the smallest branches are folded instead.
        """
        if seen := self.seen:
            self.folded = set() if self.folded else alike_branches(seen)
            self.show(seen)

    def on_resize(self) -> None:
        if self.seen:
            self.show(self.seen)
