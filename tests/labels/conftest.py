import pytest

from tests.generated import TARGET_RUN, make, write_study
from workbench.cli.main import main
from workbench.study.labels import blind
from workbench.study.study import Study

GENRE = """
# The analyst's own idea.
[partition.genre]
by_analyst = true  # so it needs a reader
definitions = { tale = "Tells what happened.", tract = "Argues a case." }
"""


def begun(study, reader, kind, **options):
    return blind.BlindReading(
        study,
        study.edit(blind.begin, blind.propose(study.snapshot, reader, kind, **options)).reader,
    )


@pytest.fixture(scope="session")
def made():
    return make(works=4, length=1300, author=0.4, genre=0.4)


@pytest.fixture
def folder(tmp_path, made):
    return write_study(tmp_path / "study", made, GENRE + TARGET_RUN)


@pytest.fixture
def study(folder):
    return Study(folder).load()


@pytest.fixture
def command(capsys):
    """Run workbench: its exit code, and all that it printed, with lines unwrapped."""

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        printed = capsys.readouterr()
        return stop.value.code, " ".join((printed.out + printed.err).split())

    return run
