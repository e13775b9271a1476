"""This is the report's section on when the texts were written."""

from collections.abc import Iterator, Sequence

from workbench.errors import InputError
from workbench.questions.dating.presentation import words
from workbench.questions.dating.presentation.export import chronology_csv
from workbench.questions.dating.presentation.json import chronology_json
from workbench.questions.dating.presentation.method import dating_method
from workbench.questions.dating.presentation.parts import report_parts
from workbench.questions.dating.question import kept_requests, reported_chronologies
from workbench.questions.dating.result import Chronology
from workbench.questions.runner import Runner
from workbench.questions.section import MOST_ANSWERS, Precedence, Section
from workbench.questions.wording import joined
from workbench.render.parts import Caution, Json, Part


class DatingSection(Section):
    """This section has the timelines and orders that are kept, or else that of the dates."""

    title = "When were the texts written?"
    METHOD_TITLE = "Dating by style"
    TABLE_NAMES = (r"dates-\d+",)

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.outcomes = reported_chronologies(runner)
        self.results = [result for result in self.outcomes if isinstance(result, Chronology)]
        kept = bool(kept_requests(self.snapshot))
        asked = [result.titles[e.text] for result in self.results for e in result.estimates]
        if kept or asked:
            self.precedence = Precedence.NAMED_TEXTS if kept and asked else Precedence.STUDY
        if 0 < len(asked) <= MOST_ANSWERS:
            self.title = f"When {'were' if asked[1:] else 'was'} {joined(asked)} written?"

    def answers(self) -> Iterator[str]:
        for result in self.results:
            for place, answer in enumerate(words.answers(result)):
                yield answer
                yield from () if place else map(Caution, words.warnings(result))

    def limits(self) -> Sequence[str]:
        said = dict.fromkeys(limit for result in self.results for limit in words.limits(result))
        return [" ".join(said)] if said else []

    def parts(self, pictures: bool) -> Iterator[Part]:
        for result in self.outcomes:
            if isinstance(result, InputError):
                yield f"A view that was kept cannot be drawn. {result}"
            else:
                yield from report_parts(result, self.snapshot.spellings, pictures)

    def method(self) -> list[str]:
        return dating_method(self.results, self.snapshot.manifest.rules.short_length)

    def json(self) -> Json:
        dates = [
            {"problem": str(result)} if isinstance(result, InputError) else chronology_json(result)
            for result in self.outcomes
        ]
        return {"dates": dates} if dates else {}

    def tables(self) -> dict[str, bytes]:
        return {f"dates-{n}": chronology_csv(result) for n, result in enumerate(self.results, 1)}


SECTION = DatingSection
