import json

import pytest


@pytest.fixture
def said(cli):
    """All that a command prints, on one line."""

    def run(*arguments):
        _, printed, errors = cli(*arguments)
        return " ".join(f"{printed} {errors}".split())

    return run


@pytest.fixture
def data(cli):
    return lambda *arguments: json.loads(cli(*arguments, "--json")[1])
