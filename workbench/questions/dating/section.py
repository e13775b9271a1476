"""This is the report's section on when the texts were written."""

from collections.abc import Iterable, Iterator

from workbench.errors import InputError
from workbench.questions.dating.presentation.export import chronology_csv
from workbench.questions.dating.presentation.json import chronology_json
from workbench.questions.dating.presentation.parts import chronology_parts
from workbench.questions.dating.presentation.words import answers, method
from workbench.questions.dating.question import reported_chronologies
from workbench.questions.dating.result import Chronology
from workbench.questions.runner import Runner
from workbench.questions.section import Section
from workbench.questions.topics import Topic
from workbench.render.parts import Json, Part

_PAGE_WIDTH = 100


class DatingSection(Section):
    """This section has the timelines and orders that are kept, or else that of the dates."""

    title = Topic.WHEN
    TABLE_NAMES = (r"dates-\d+",)

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.outcomes = reported_chronologies(runner)
        self.results = [result for result in self.outcomes if isinstance(result, Chronology)]

    def answers(self) -> Iterable[str]:
        return (answer for result in self.results for answer in answers(result))

    def parts(self, pictures: bool) -> Iterator[Part]:
        for result in self.outcomes:
            if isinstance(result, InputError):
                yield f"A view that was kept cannot be drawn. {result}"
            else:
                yield from chronology_parts(result, _PAGE_WIDTH, self.snapshot.spellings, pictures)
                yield from map(str, result.problems)

    def method(self) -> str:
        return " ".join(dict.fromkeys(map(method, self.results)))

    def json(self) -> Json:
        dates = [
            {"problem": str(result)} if isinstance(result, InputError) else chronology_json(result)
            for result in self.outcomes
        ]
        return {"dates": dates} if dates else {}

    def tables(self) -> dict[str, bytes]:
        return {f"dates-{n}": chronology_csv(result) for n, result in enumerate(self.results, 1)}


SECTION = DatingSection
