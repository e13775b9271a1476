"""This is the screen that `workbench` opens where there is no study yet."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from workbench.errors import InputError
from workbench.progress import Progress
from workbench.questions.wording import count
from workbench.render.plain import one_line, plain
from workbench.report.starting import started_lines, unsettled_warning
from workbench.study.bundled.demo import create_demo
from workbench.study.bundled.sets import CONTROLS, offers
from workbench.study.bundled.studies import borrowed_by, bundled
from workbench.study.importing.declared import language_of_folder
from workbench.study.importing.downloads import Downloads, read_downloads
from workbench.study.importing.files import READ
from workbench.study.importing.numbering import NumberedSeries
from workbench.study.importing.works import SeriesAnswer
from workbench.study.manifest.file import MANIFEST
from workbench.study.starting import Started, create_study, start_study, unclear_series
from workbench.study.store.disk import typed_path
from workbench.text.language import language as rules_of
from workbench.tui.base_app import BaseApp
from workbench.tui.dialogs import Ask, AskFolder, Choose, Confirm
from workbench.tui.jobs import Jobs
from workbench.tui.numbered import ask_about_series
from workbench.tui.widgets.table import Column, Table

_NEARBY = 6
_OWN = {
    "demo": ("State of the Union", "Real texts and a real question, with nothing to download."),
    "init": (
        "Your own texts",
        (
            "Start a study in a folder of downloads, or open the study that is there. It reads"
            f" {READ}."
        ),
    ),
}


class Welcome(BaseApp[Path]):
    """This app helps to start or choose a study. It exits with the study's folder, or with None."""

    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = ["styles/common.tcss", "styles/welcome.tcss"]
    BINDINGS = [
        Binding("enter", "choose"),
        Binding("escape", "cancel"),
        Binding("q", "quit"),
    ]

    def __init__(self, folder: Path | None = None, language: str | None = None) -> None:
        """Set up the app. Given a `folder` of texts, it goes straight to starting a study there.

        A `folder` that is not there is taken as the name of a bundled study.
        """
        super().__init__()
        self._folder, self._language = folder, language

    def compose(self) -> ComposeResult:
        self.jobs = Jobs(self, self._show_progress, self.tell)
        nearby = sorted(Path().glob(f"*/{MANIFEST}"))[:_NEARBY]
        found = {f"{path.parent}/": ("Open this study", "It is in this folder.") for path in nearby}
        others = {n: (t, f"{q} {_downloads(n)}") for n, (t, q) in bundled().items()}
        self._choices = found | _OWN | others
        self._table, self._about = Table(), Static(id="about", markup=False)
        question = "Does a corpus's style follow its author-names at all?"
        yield Static(Text.assemble(("workbench", "bold"), f"  {question}"))
        yield from (self._table, self._about)
        yield Static("↑↓ move · enter choose · q quit", id="keys")

    def on_mount(self) -> None:
        if self._folder and self._folder.exists():
            self._choices = {"init": (f"The texts in {self._folder}", "")}
        rows = [[name, title] for name, (title, _) in self._choices.items()]
        columns = [Column("Start with", least=10), Column("", least=10, named=False)]
        self._table.fill(columns, rows, list(self._choices))
        self.on_table_moved()
        if self._folder and not self._folder.exists():
            self._table.go_to(str(self._folder))
            self.action_choose()
        elif self._folder and self._language:
            self._read(self._folder, self._language)
        elif self._folder:
            self._ask_language(self._folder)

    def on_unmount(self) -> None:
        self.jobs.close()

    def on_table_moved(self) -> None:
        self._about.update(self._choices.get(self._table.key or "", ("", ""))[1])

    def on_table_opened(self) -> None:
        self.action_choose()

    def _show_progress(self) -> None:
        for job in self.jobs.running.values():
            work = f"{one_line(job.pace.step) or 'Working…'} {job.pace.words()}".rstrip()
            self._about.update(f"{work} (esc stops)")

    def _fail(self, error: InputError) -> None:
        self._about.update(plain(str(error)))

    def action_cancel(self) -> None:
        self.jobs.cancel()
        self.on_table_moved()

    def action_choose(self) -> None:
        if self.jobs.running or len(self.screen_stack) > 1 or (name := self._table.key) is None:
            return
        if name.endswith("/"):
            self.exit(Path(name))
        elif name == "init":
            self._ask_folder("The folder of your texts", ".", self._ask_language)
        else:
            self._ask_folder("Put the study in this folder", name, partial(self._copy, name))

    def _ask_folder(self, prompt: str, value: str, then: Callable[[Path], None]) -> None:
        self.ask(AskFolder(prompt, value), lambda typed: then(typed_path(typed)) if typed else None)

    def _copy(self, name: str, folder: Path) -> None:
        def work(progress: Progress) -> None:
            create_demo(folder) if name == "demo" else create_study(name, folder, progress)

        self.jobs.start("start", work, lambda _: self.exit(folder), self._fail)

    def _ask_language(self, folder: Path) -> None:
        if (folder / MANIFEST).is_file():
            self.exit(folder)
        elif not folder.is_dir():
            self._ask_folder("There is no such folder. Try again", str(folder), self._ask_language)
        else:
            then = partial(self._read_or_ask, folder)
            self.jobs.start("start", lambda _: language_of_folder(folder), then, self._fail)

    def _read_or_ask(self, folder: Path, declared: str | None) -> None:
        if declared:
            self._read(folder, declared)
        else:
            prompt = "The texts' language: en, fr, de, la, grc (Ancient Greek), or any other code"
            self._about.update("")
            self.ask(Ask(prompt), partial(self._read, folder))

    def _read(self, folder: Path, language: str) -> None:
        def ask(files: Downloads) -> None:
            self._about.update(f"Read {count(len(files.texts), 'file')}.")
            self._ask_each(files, list(_questions(files)), {})

        if language:
            self.jobs.start("start", partial(read_downloads, folder, language), ask, self._fail)

    def _ask_each(
        self, files: Downloads, left: list[tuple[str, Choose]], answers: dict[str, str]
    ) -> None:
        if left:
            key, dialog = left[0]
            self.ask(
                dialog, lambda answer: self._ask_each(files, left[1:], answers | {key: answer})
            )
            return

        def started(result: Started) -> None:
            self._about.update("")
            name = rules_of(files.language).name
            lines = [
                f"{count(len(result.proposal.texts), 'text')} in {name}.",
                *started_lines(result),
            ]
            warnings = result.warnings[:3]
            if unsettled := result.proposal.works.unsettled:
                warnings = [unsettled_warning(unsettled, str(files.folder)), *warnings[:2]]
            lines += [f"Warning: {warning}" for warning in warnings]
            dialog = Confirm("\n".join([*lines, "Open the study?"]))
            self.push_screen(dialog, lambda yes: self.exit(files.folder if yes else None))

        table = files.folder / answers["table"] if answers.get("table") else None
        controls, by = answers.get("controls"), answers.get("by")

        def start(numbered: dict[str, SeriesAnswer]) -> None:
            work = partial(start_study, files, controls, table, by, (), answers=numbered)
            self.jobs.start("start", work, started, self._fail)

        def ask(unclear: list[NumberedSeries]) -> None:
            ask_about_series(self.ask, unclear, start)

        self.jobs.start("start", lambda _: unclear_series(files, table), ask, self._fail)


def _downloads(study: str) -> str:
    sets = (f"the set {name} ({CONTROLS[name].size})" for name in borrowed_by(study))
    return f"{', and '.join(['Its texts are downloaded', *sets])}."


def _questions(files: Downloads) -> Iterator[tuple[str, Choose]]:
    """Yield a key and a dialog for each set-up question that these files give a reason to ask."""
    if tables := {path: path for path in files.tables}:
        yield "table", Choose("Take authors and other labels from a table?", tables | {"": "No"})
    if levels := {
        name: f"Each {name} (in {count(n, 'file')})" for name, n in files.levels().items()
    }:
        yield "by", Choose("What is one text?", {"": "Each file"} | levels)
    later = {"": "Not now: some of your own authors can serve"}
    if (sets := offers(files.language, files.texts.values(), later)) != later:
        prompt = (
            "Borrow works by other authors? A verdict on your labels needs them as controls, and a "
            "disputed text as strangers. Seams and dates need none, and you can do it later."
        )
        yield "controls", Choose(prompt, sets)
