"""Drive the real app and photograph it, for the manual. Needs the DejaVu fonts.

The pictures of the tabs are of the demo. The others need real texts, and are made only where
`WORKBENCH_SHARED` has a mirror of them. Each picture names some words that it must show, so a
step that no longer works stops the script.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import escape

import resvg_py
from PIL import Image
from rich.style import Style

from tests.app.driving import opened, settled
from tests.shared import MIRROR
from tests.tutorial import download
from workbench.study.bundled.demo import create_demo

HERE = Path(__file__).parent
WIDE, HIGH, MARGIN = 9.6, 19, 10  # a cell and the border, in pixels
PLAIN = Style(color="#e0e0e0", bgcolor="#121212")
SMALL, LARGE = (100, 30), (132, 40)
COLOURS = 128


def small(png, width=None):
    """The same picture with a palette, and optionally no wider than `width`."""
    image, saved = Image.open(BytesIO(png)).convert("RGB"), BytesIO()
    if width:
        image.thumbnail((width, image.height))
    image.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(saved, "PNG", optimize=True)
    return saved.getvalue()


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
    return small(bytes(resvg_py.svg_to_bytes(svg_string=svg, background="#121212")))


class User:
    """Someone who follows the manual's steps."""

    def __init__(self, pilot):
        self.pilot = pilot

    async def press(self, keys):
        for key in keys.split():
            await self.pilot.press(key)
            await settled(self.pilot)

    async def type(self, words, then="enter"):
        await self.pilot.press(*words)
        await self.press(then)

    async def choose(self, action):
        """Open the menu, and take the action that has these words."""
        await self.press("a")
        await self.type(action)

    async def photograph(self, name, showing):
        self.pilot.app.clear_notifications()
        await self.pilot.pause(0.3)  # the passage follows the cursor after a rest
        seen = await settled(self.pilot)
        if showing not in " ".join(seen.split()):
            sys.exit(f'{name}.png would not show "{showing}":\n{seen}')
        (HERE / f"{name}.png").write_bytes(picture(self.pilot.app))


def run(*arguments):
    command = [sys.executable, "-m", "workbench", *map(str, arguments)]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


async def tabs(folder):
    create_demo(folder)
    async with opened(folder, size=(160, 48), home=True) as pilot:
        user = User(pilot)
        await user.photograph("home", "Is Monroe, 1823 by Monroe?")
        await pilot.resize_terminal(*LARGE)
        for key, name, showing in (
            ("1", "corpus", "75 verified"),
            ("2", "labels", "Style says"),
            ("3", "seams", "the start of part III"),
            ("4", "controls", "author within mode"),
            ("5", "explore", "Texts group by author"),
            ("7", "whose", "YES"),
        ):
            await user.press(key)
            await user.photograph(name, showing)
        await user.press("6 t")
        await user.type("1822")
        await user.photograph("samples", "Monroe, 1822.")


async def st_ives(folder):
    run("new", "st-ives", folder)
    async with opened(folder, "3", size=(116, 32)) as pilot:
        user = User(pilot)
        await user.photograph("st-ives", "Stevenson → Quiller-Couch")
        await user.press("a")
        await user.photograph("menu", "Compare a scholar's division")


async def timeline(folder):
    """Lesueur's novels, as CIDRE dates them, with the date of one taken off its file's name."""
    folder.mkdir()
    for novel in MIRROR.glob("oseminck/cidre/*/CIDRE/lesueur/*.txt"):
        name = novel.name.replace(".epub", "").replace("1898_Levres", "Levres")
        shutil.copyfile(novel, folder / name)
    run("init", folder, "--language", "fr", "--numbered", "works")
    run("verify", folder, "--accept")
    async with opened(folder, "5", size=(110, 50)) as pilot:
        user = User(pilot)
        await user.choose("Date the texts")
        await user.photograph("timeline", "is from about")


async def tutorial(folder):
    """The steps of docs/guide.md."""
    download(folder)
    run("init", folder, "--controls", "english-fiction")
    async with opened(folder, size=SMALL) as pilot:
        user = User(pilot)
        await user.photograph("guide-corpus", "10 unverified")
        await user.choose("Look for debris")
        await user.press("enter enter down down down down down")
        await user.choose("Correct its title")
        await user.press("enter")
        await user.type("St. Ives")
        await user.choose("Accept all")
        await user.press("y 2")
        await user.choose("Rename a label")
        await user.press("enter")
        await user.type("Quiller-Couch", then="enter down down down Q down down delete")
        await user.photograph("guide-labels", "St. Ives ? ")
        await user.press("4")
        await user.photograph("guide-controls", "Style follows author.")
        await user.press("3 t")
        await user.type("ives", then="enter h")
        await user.type("from the column", then="enter right down right enter")
        await user.choose("Compare a scholar's division")
        await user.type("1 = Stevenson; 31 = Quiller-Couch")
        await pilot.resize_terminal(SMALL[0], 36)
        await user.photograph("guide-seams", "agrees on 100%")
        await pilot.resize_terminal(*SMALL)
        await user.press("c")
        await user.type("upon")
        await user.photograph("guide-concordance", "in 10 of 10 works")
        await user.press("escape m x")
        await user.type("figure.png", then="enter w enter")
    assert "Quiller-Couch 31" in (folder / "report.html").read_text("utf-8")
    (HERE / "guide-figure.png").write_bytes(small((folder / "figure.png").read_bytes(), 1000))


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"WORKBENCH_CACHE": f"{scratch}/cache", "TERM": "xterm-256color"}
        os.environ |= {"WORKBENCH_DATA": f"{scratch}/data", "WORKBENCH_MIRROR": str(MIRROR)}
        asyncio.run(tabs(Path(scratch, "demo")))
        if not MIRROR.is_dir():
            print(f"There is no {MIRROR}, so the pictures of real texts stay as they were.")
            return
        for study, name in ((st_ives, "st-ives"), (timeline, "lesueur"), (tutorial, "ives")):
            asyncio.run(study(Path(scratch, name)))


if __name__ == "__main__":
    main()
