"""Drive the real app on the demo and photograph each pane. Needs the DejaVu fonts."""

import asyncio
import os
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

import resvg_py
from rich.style import Style

from tests.app.driving import opened, settled
from workbench.study.bundled.demo import create_demo

WIDE, HIGH, MARGIN = 9.6, 19, 10  # a cell and the border, in pixels
PLAIN = Style(color="#e0e0e0", bgcolor="#121212")
SHOTS = {
    "corpus": ["1"],
    "labels": ["a", "2", "left", "w"],
    "seams": ["3", "t", *"1946", "enter", "n"],
    "controls": ["4"],
    "explore": ["5", "p", *"mode", "enter"],
    "samples": ["6"],
    "whose": ["7"],
    "home": ["0"],
}


def picture(app):
    """The screen as PNG. Each character is placed in its own cell, whichever font has it."""
    shapes, letters = [], []
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        column = 0
        for text, own, _ in strip:
            style = PLAIN + own
            ink, ground = (colour.get_truecolor().hex for colour in (style.color, style.bgcolor))
            if style.reverse:
                ink, ground = ground, ink
            x, y = column * WIDE, row * HIGH
            size = f'width="{len(text) * WIDE}" height="{HIGH}"'
            shapes.append(f'<rect x="{x}" y="{y}" {size} fill="{ground}"/>')
            look = f'fill="{ink}" font-weight="{"bold" if style.bold else "normal"}"'
            look += ' opacity=".65"' if style.dim else ""
            look += ' text-decoration="underline"' if style.underline else ""
            letters += [
                f'<text x="{x + i * WIDE}" y="{y + 15}" {look}>{escape(letter)}</text>'
                for i, letter in enumerate(text)
                if letter.strip()
            ]
            column += len(text)
    width, height = app.size.width * WIDE + 2 * MARGIN, app.size.height * HIGH + 2 * MARGIN
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="translate({MARGIN} {MARGIN})" font-family="DejaVu Sans Mono" '
        f'font-size="16" shape-rendering="crispEdges">{"".join(shapes + letters)}</g></svg>'
    )
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, background="#121212"))


async def photograph(folder):
    async with opened(folder, size=(132, 40)) as pilot:
        for name, keys in SHOTS.items():
            for key in keys:
                await pilot.press(key)
                await settled(pilot)
            pilot.app.clear_notifications()
            await settled(pilot)
            Path(__file__).with_name(f"{name}.png").write_bytes(picture(pilot.app))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"WORKBENCH_CACHE": f"{scratch}/cache", "TERM": "xterm-256color"}
        os.environ["WORKBENCH_DATA"] = f"{scratch}/data"
        create_demo(Path(scratch) / "demo")
        asyncio.run(photograph(Path(scratch) / "demo"))
