"""This is the report's section on what resembles what."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.errors import InputError
from workbench.questions.explore.presentation.answer import view_answer
from workbench.questions.explore.presentation.export import view_csv
from workbench.questions.explore.presentation.json import view_json
from workbench.questions.explore.presentation.method import views_method
from workbench.questions.explore.presentation.views import kept_parts
from workbench.questions.explore.presentation.words import view_notes
from workbench.questions.explore.question import EXPLORE
from workbench.questions.explore.result import Exploration
from workbench.questions.explore.settings import kept_views
from workbench.questions.runner import Runner
from workbench.questions.section import Section
from workbench.questions.topics import Topic
from workbench.render.parts import Caution, Json, Part

_RESEMBLANCE = (
    "A tree or a plot shows which texts resemble each other, and not why. Genre, date and edition "
    "bring texts together as an author does, so a neighbour is no attribution."
)


class ExploreSection(Section):
    """This section has the trees, maps, scatter plots and Zeta lists that study.toml keeps."""

    title = Topic.LIKE
    METHOD_TITLE = "Comparing whole texts"
    TABLE_NAMES = (r"view-\d+-\w+",)
    BIBLIOGRAPHY = (
        "Burrows, J. (2002). 'Delta': a measure of stylistic difference and a guide to likely "
        "authorship. Literary and Linguistic Computing 17(3), 267–287.",
        "Burrows, J. (2007). All the way through: testing for authorship in different frequency"
        " strata. Literary and Linguistic Computing 22(1), 27–47.",
        "Eder, M., Rybicki, J. and Kestemont, M. (2016). Stylometry with R: a package for "
        "computational text analysis. The R Journal 8(1), 107–121.",
    )

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.views = runner.ask_each(EXPLORE, kept_views(self.snapshot))
        self.drawn = [seen for seen in self.views if isinstance(seen, Exploration)]

    def answers(self) -> Iterator[str]:
        for seen in self.drawn:
            if answer := view_answer(seen):
                yield from (answer, *map(Caution, view_notes(seen)))

    def limits(self) -> Sequence[str]:
        return [_RESEMBLANCE] if self.drawn else []

    def parts(self, pictures: bool) -> Iterable[Part]:
        return kept_parts(self.views, pictures, self.snapshot.spellings)

    def method(self) -> list[str]:
        return views_method(self.drawn, self.snapshot.manifest.rules.short_length)

    def json(self) -> Json:
        views = [
            {"problem": str(seen)} if isinstance(seen, InputError) else view_json(seen)
            for seen in self.views
        ]
        return {"views": views}

    def tables(self) -> dict[str, bytes]:
        return {
            f"view-{number}-{seen.view.kind}": view_csv(seen)
            for number, seen in enumerate(self.views, 1)
            if isinstance(seen, Exploration)
        }


SECTION = ExploreSection
