"""The manual's examples run, and it lists exactly the public surface."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest
import typer

import workbench
from tests.app.driving import action_owners
from tests.generated import make, prose
from tests.shared import MIRROR, needs_shared
from tests.tutorial import download, downloads
from workbench import operation_axis
from workbench.cli.main import app
from workbench.questions.glossary import TERMS
from workbench.study.bundled.demo import create_demo
from workbench.study.manifest.file import Manifest
from workbench.study.manifest.schema import TomlTable
from workbench.tui.panes.whose.marking import MarkingPager

CHECKOUT = Path(__file__).resolve().parents[1]
PAGES = {
    p.name: p.read_text("utf-8") for p in (CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md"))
}
MANUAL = "\n".join(PAGES.values())
COMMANDS = typer.main.get_command(app).commands


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands(text):
    lines = (line for block in blocks(text, "sh") for line in re.split("\n|&&", block))
    typed = (shlex.split(line, comments=True) for line in lines)
    return [words[1:] for words in typed if words[:1] == ["workbench"]]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """What the examples take for granted: the demo."""
    monkeypatch.chdir(tmp_path)
    create_demo(Path("demo"))


def test_the_reports_command_runs(desk, cli):
    assert [cli(*words)[0] for words in commands(PAGES["report.md"])] == [0]
    assert Path("report.html").exists()


def follow_the_tutorial(cli):
    """Save its table, run its commands and add its entry, in order. Return the report."""
    for block in re.finditer(r"^```(\w+)\n(.*?)^```", PAGES["guide.md"], re.MULTILINE | re.DOTALL):
        if block[1] == "csv":
            Path("authors.csv").write_text(block[2], "utf-8")
        elif block[1] == "toml":
            with Path("ives/study.toml").open("a", encoding="utf-8") as settings:
                settings.write(f"\n{block[2]}")
        for words in commands(block[0]):
            code, _, err = cli(*words)
            assert code == 0, (words, err)
    assert Path("figure.pdf").read_bytes().startswith(b"%PDF")
    return " ".join(Path("report.html").read_text("utf-8").split())


def test_the_tutorials_commands_divide_a_made_up_novel(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    texts = make(("Stevenson", "Quiller-Couch"), works=6, length=4000).texts
    Path("ives").mkdir()
    for number, name in enumerate(downloads()):
        author, _, title = name.partition("_")
        joint = [*texts["Stevenson-6"], *texts["Quiller-Couch-6"]]
        tokens = texts[f"{author}-{number % 5 + 1}"] if title else joint
        Path("ives", name).write_text(prose(tokens), "utf-8")
    assert "Two styles: 50% like" in follow_the_tutorial(cli)


@needs_shared
def test_the_tutorials_commands_find_chapter_31(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    download(Path("ives"))
    assert re.search("Stevenson 1.30; Quiller-Couch 31.36", follow_the_tutorial(cli))


@needs_shared
def test_the_seam_guides_commands_run(desk, cli, monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(MIRROR))
    assert [cli(*words)[0] for words in commands(PAGES["seams.md"])] == [0, 0, 0]
    assert Path("figure.pdf").read_bytes().startswith(b"%PDF")


def test_every_command_shown_is_one_that_parses():
    for name, *rest in commands(MANUAL):
        COMMANDS[name].make_context(name, rest)


def test_the_python_examples_run(desk, capsys):
    for example in blocks(MANUAL, "python"):
        exec(example, {})
    assert "both 0.6" in capsys.readouterr().out
    assert Path("report.md").exists()


def test_every_toml_example_is_valid():
    for example in blocks(MANUAL, "toml"):
        data = tomllib.loads(example)
        if "cite" in data:  # shown without its [[text]]
            data = {"text": [{"id": "any", **data}]}
        Manifest.model_validate({"language": "en", **data})


def test_every_command_option_key_and_name_is_documented():
    def keys(table):
        yield from table.model_fields
        for kind in table.__subclasses__():
            yield from keys(kind)

    options = {o for c in COMMANDS.values() for p in c.params for o in p.opts + p.secondary_opts}
    wanted = {f"`workbench {name}": PAGES["commands.md"] for name in COMMANDS}
    wanted |= {option: MANUAL for option in options - {"--normalise"} if option.startswith("--")}
    wanted |= {
        f"`{name}": PAGES["api.md"] for name in (*workbench.__all__, *operation_axis.__all__)
    }
    assert [words for words, page in wanted.items() if words not in page] == []
    assert [
        key for key in keys(TomlTable) if not re.search(rf"[`\[]{key}\b|\b{key} = ", MANUAL)
    ] == []


def test_every_link_leads_somewhere():
    for name, text in PAGES.items():
        folder = CHECKOUT if name == "README.md" else CHECKOUT / "docs"
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = folder / (file or name)
            assert target.exists(), (name, file)
            if anchor:
                headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, (name, file, anchor)


def test_every_action_named_is_in_the_menu():
    source = "".join(p.read_text("utf-8") for p in CHECKOUT.glob("workbench/tui/**/*.py"))
    titles = re.findall(r'Action\(\s*"[^"]+",\s*"([^"]+)"', source)
    named = re.findall(r"(?:`a`(?:,| and) choose|menu's) \*(.*?)\*", " ".join(MANUAL.split()))
    assert named
    assert [name for name in named if not any(t.startswith(name) for t in titles)] == []


def test_the_glossary_is_the_apps_own():
    listed = dict(re.findall(r"^- \*\*(.*?)\*\*: (.*)", PAGES["glossary.md"], re.MULTILINE))
    assert listed == TERMS


def test_the_page_of_keys_lists_exactly_the_keys_of_the_actions():
    actions = {action for owner in action_owners() for action in owner.ACTIONS if action.key}
    rows = re.findall(r"^\| (`.*?) \| ", PAGES["keys.md"], re.MULTILINE)
    listed = {key for row in rows for key in row.replace("`", "").split()}
    in_words = {"enter": "Enter", "←→": "arrows", "↑↓": "arrows", "⇧←→": "Shift", "pgdn": "Page"}
    assert [word for word in in_words.values() if word not in PAGES["keys.md"]] == []
    marking = {"[", "]"}  # the one screen that has these names them at its foot
    assert all(key in MarkingPager.KEYS for key in marking)
    assert listed | marking == {action.shown_key for action in actions} - set(in_words)
    assert [action.key for action in actions if action.key != action.key.lower()] == []
