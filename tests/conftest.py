import os
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already fill every core

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since the app's tests spend much of their time waiting."""
    return min(os.cpu_count() or 1, 8) + 1


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or writes the user's own cache or data folder, nor does a process it starts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORKBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("WORKBENCH_DATA", str(tmp_path_factory.mktemp("data")))
        patch.delenv("WORKBENCH_MIRROR", raising=False)
        yield


@pytest.fixture(autouse=True)
def private_data(private_cache):
    """Work on a lone file is found by the file's content, so no two tests may share any."""
    with pytest.MonkeyPatch.context() as patch:
        folder = Path(os.environ["WORKBENCH_DATA"], uuid4().hex)
        patch.setenv("WORKBENCH_DATA", str(folder))
        yield folder


@pytest.fixture
def cli(capsys):
    """Run a command in this process. Gives its exit code, standard output and standard error."""
    from workbench.cli.main import main

    def run(*words):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return (stop.value.code, *capsys.readouterr())

    return run
