"""This module turns an exploratory view into parts, for the command line and the report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.cells import cell_len, set_cell_size

from workbench.errors import InputError
from workbench.questions.explore.presentation import words
from workbench.questions.explore.presentation.drawing import tree_lines
from workbench.questions.explore.presentation.figures import view_figure
from workbench.questions.explore.presentation.names import text_names
from workbench.questions.explore.presentation.scatter import (
    marks_legend,
    segments_chart,
    texts_chart,
    view_marks,
)
from workbench.questions.explore.result import Exploration
from workbench.render.cutting import distinct
from workbench.render.parts import Caution, Drawing, Figure, Heading, Part
from workbench.render.plain import one_line
from workbench.render.plot import draw
from workbench.text.usual_spellings import UsualSpellings

_SHOWN_MARKERS, _CHART_LINES, _PAGE_WIDTH = 20, 22, 100


def label_names(seen: Exploration, width: int) -> list[str]:
    """Return each text's label, cut to `width` in such a way that no two labels look alike."""
    labels = sorted({seen.labels[text] for text in seen.texts if text in seen.labels})
    short = dict(zip(labels, distinct(list(map(one_line, labels)), width), strict=True))
    return [short.get(seen.labels.get(text, ""), "") for text in seen.texts]


def _tree_drawing(seen: Exploration, width: int) -> Drawing:
    columns = text_names(seen, max(width // 3, 12)), label_names(seen, 12)
    sizes = [max(map(cell_len, column)) for column in columns]
    drawn = tree_lines(seen, max(width - sum(sizes) - 3, 10))
    return Drawing(
        [
            " ".join(
                [
                    *(set_cell_size(c[node], size) for c, size in zip(columns, sizes, strict=True)),
                    line,
                ]
            )
            for node, line in zip(drawn.nodes, drawn.lines, strict=True)
        ]
    )


def _drawing(seen: Exploration, width: int) -> Iterator[Part]:
    if (kind := seen.view.kind) == "tree":
        yield _tree_drawing(seen, width)
    elif kind == "zeta":
        first, second = seen.zeta.sides
        title = f"Segments, by the % that they have of {first}'s words (→) and of {second}'s (↑)"
        yield Drawing(draw(segments_chart(seen), width, _CHART_LINES).lines(), title)
    elif kind != "map":
        chart = texts_chart(seen, range(len(seen.texts)))
        yield Drawing(
            draw(chart, width, _CHART_LINES).lines(), " → and ".join(words.axes_words(seen)) + " ↑"
        )
        yield marks_legend(view_marks(seen), 10 * width)


def view_parts(seen: Exploration, width: int, spellings: UsualSpellings) -> Iterator[Part]:
    """Yield the heading, sentences, drawing and tables of a view, for a terminal."""
    yield Heading(words.view_title(seen))
    yield from (*_findings(seen), *words.view_notes(seen), *_drawing(seen, width))
    yield from [words.tree_method(seen)] if seen.view.kind == "tree" else ()
    yield from _tables(seen, width, spellings)


def _findings(seen: Exploration, drawn: bool = True) -> list[str]:
    if (kind := seen.view.kind) == "tree":
        return words.tree_sentences(seen, drawn)
    if kind == "map":
        return []
    return [words.zeta_sentence(seen.zeta) if kind == "zeta" else words.scatter_sentence(seen)]


def _tables(seen: Exploration, width: int, spellings: UsualSpellings) -> Iterator[Part]:
    if (kind := seen.view.kind) == "tree":
        yield from [words.following_grid(seen)] if seen.followings else ()
    elif kind == "zeta":
        yield from (
            words.markers_grid(seen.zeta, _SHOWN_MARKERS, spellings),
            words.leans_grid(seen, width // 3),
        )
    else:
        yield words.neighbours_grid(seen, max(width // 4 - 6, 12))


def kept_parts(
    views: Sequence[Exploration | InputError], pictures: bool, spellings: UsualSpellings
) -> Iterator[Part]:
    """Yield the parts of each view that was kept for the report, or why it cannot be drawn."""
    for seen in views:
        if isinstance(seen, InputError):
            yield f"A view that was kept cannot be drawn. {seen}"
            continue
        yield Heading(words.view_title(seen))
        yield from filter(None, [" ".join(_findings(seen, drawn=False))])
        yield from map(Caution, words.view_notes(seen))
        caption = words.view_caption(seen)
        if pictures:
            yield Figure(view_figure(seen, "svg", titled=False).decode(), caption=caption)
        else:
            for part in _drawing(seen, _PAGE_WIDTH):
                yield replace(part, caption=caption) if isinstance(part, Drawing) else part
        yield from _tables(seen, 2 * _PAGE_WIDTH, spellings)
