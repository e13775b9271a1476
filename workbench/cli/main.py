"""This is the entry point of the `workbench` command."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated

import typer

from workbench.cli import blind, report, run, studies, texts
from workbench.console.common import tidy_earlier_cache, until_command_ends
from workbench.errors import InputError
from workbench.questions.registry import modules_named
from workbench.render.plain import plain
from workbench.version import __version__

app = typer.Typer(
    help="Does a corpus's style follow its author-names? `workbench [STUDY]` opens the app.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (texts, run, blind, *modules_named("command"), studies, report):
    app.add_typer(module.commands)


def _version(asked: bool) -> None:
    if asked:
        print(f"workbench {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Take the options that stand before a command."""
    tidy_earlier_cache()


def _with_command(words: list[str], names: Collection[str]) -> list[str]:
    """Return the arguments with "open" put first if they are empty or start with a study.

    So `workbench` and `workbench STUDY` both mean `workbench open`.
    """
    if not words:
        return ["open"]
    first = words[0]
    misspelt = len(words) > 1 or get_close_matches(first, names, cutoff=0.8)
    is_study = first not in names and not first.startswith("-")
    return ["open", *words] if is_study and (os.path.lexists(first) or not misspelt) else words


def main(words: list[str] | None = None) -> None:
    """Run the command in `words`, or else in `sys.argv`. Exit with 2 on an input or file error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale says
    gc.set_threshold(50_000)  # imports and word lists make many objects, and little garbage
    atexit.register(gc.freeze)  # or leaving would search them all for garbage
    group, words = typer.main.get_command(app), sys.argv[1:] if words is None else words
    try:
        with until_command_ends:
            group(_with_command(words, getattr(group, "commands", {})), prog_name="workbench")
    except InputError as error:
        _fail(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        cause = error.strerror or error
        _fail(
            f"{error.filename or 'A file'}: {cause}. Check the path, its permissions and the disk."
        )


def _fail(message: str) -> None:
    print(f"Error: {plain(message)}", file=sys.stderr)
    raise SystemExit(2)
