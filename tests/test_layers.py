"""Imports point one way, and light commands stay light."""

import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import workbench
from tests.generated import make, write_study

PACKAGE = Path(workbench.__file__).parent
BELOW = {
    "cli": {"tui", "report", "questions", "console", "render", "study", "text", "analysis"},
    "tui": {"report", "questions", "render", "study", "text", "analysis"},
    "notebook": {"report", "questions", "study"},
    "report": {"questions", "render", "study", "text", "analysis"},
    "questions": {"console", "render", "study", "text", "analysis"},
    "console": {"render", "study"},
    "render": {"analysis"},
    "study": {"text", "analysis"},
    "operation_axis": {"text", "analysis"},
    "text": set(),
    "analysis": set(),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} imports relatively"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", BELOW)
def test_a_layer_imports_only_those_below_it(layer):
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    assert paths
    for path in paths:
        used = {name.split(".")[1] for name in imports(path) if name.startswith("workbench.")}
        assert used <= BELOW[layer] | {layer, "errors", "progress", "version"}, path


def test_no_module_imports_one_that_imports_it():
    """Imports inside functions count, and so do those made only for type checking."""
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
    }
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports(path)}
        for module, path in paths.items()
    }
    assert "workbench.errors" in graph["workbench.study.study"]
    TopologicalSorter({module: used - {module} for module, used in graph.items()}).prepare()


def test_the_analysis_knows_no_files_and_no_screen():
    for path in PACKAGE.glob("analysis/**/*.py"):
        used = {name.split(".")[0] for name in imports(path)}
        assert not used & {"pathlib", "io", "rich", "textual", "typer", "matplotlib"}, path


def loaded_by(*words):
    script = (
        "import atexit, sys\n"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
        "from workbench.cli.main import main\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_loads_neither_textual_nor_numpy(flag):
    modules = loaded_by(flag)
    assert "typer" in modules
    assert not modules & {"textual", "numpy", "pydantic"}


def test_a_headless_run_loads_no_screen_and_no_plotting(tmp_path):
    modules = loaded_by("run", str(write_study(tmp_path)), "--permutations", "99")
    assert "numpy" in modules
    assert not modules & {"textual", "matplotlib", "sklearn"}


@pytest.mark.parametrize("words", [["run"], ["localize", "ann-1"]], ids=" ".join)
def test_a_command_whose_result_is_kept_loads_none_of_scipys_heavy_modules(tmp_path, words):
    command = words[0], str(write_study(tmp_path, make(works=4, length=4000))), *words[1:], "--json"
    assert "scipy.sparse" in loaded_by(*command)
    assert not {"scipy.sparse", "scipy.stats", "scipy.linalg"} & loaded_by(*command)


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["lemmas"]]
    declared = {re.split("[][<>=]", line)[0] for line in needed}
    used = {name.split(".")[0] for path in PACKAGE.rglob("*.py") for name in imports(path)}
    providers = packages_distributions()
    for module in used - sys.stdlib_module_names - {"workbench"}:
        assert {name.lower().replace("_", "-") for name in providers[module]} & declared, module


def test_a_pane_takes_nothing_from_the_app_but_its_console():
    for path in PACKAGE.glob("tui/panes/**/*.py"):
        code = ast.parse(path.read_text("utf-8"))
        attributes = [node for node in ast.walk(code) if isinstance(node, ast.Attribute)]
        allowed = [node.value for node in attributes if node.attr == "console"]
        assert [node for node in attributes if node.attr == "app"] == [
            node for node in allowed if getattr(node, "attr", "") == "app"
        ], path
        assert not any(name.startswith("workbench.tui.session") for name in imports(path)), path
