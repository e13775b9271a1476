"""The authors that `init` reads in tables, headers and file names, and the files that it finds."""

import pytest

from tests.texts.making import command
from tests.texts.test_importing import headed, started
from workbench.cli.main import main

NAMESAKES = [
    "Brontë, A.",
    "Brontë, C.",
    "Dumas, Alexandre, 1802-1870",
    "Dumas, Alexandre, 1824-1895",
    "Seneca, Lucius Annaeus (the Elder)",
    "Seneca, Lucius Annaeus (the Younger)",
    "Seneca, Lucius Annaeus [pseudo]",
]


def authors_of(folder, capsys, files, *options):
    labels = started(folder, capsys, files, *options)[0].labels.analyst.get("author", {})
    return [labels.get(name.rpartition(".")[0].replace("/", "-"), "") for name in files]


@pytest.mark.parametrize("source", ["table", "headers", "file names", "surnames and headers"])
def test_namesakes_stay_apart_and_variants_do_not(tmp_path, capsys, source):
    people = dict(zip("pqrstuvwx", [*NAMESAKES, "Austen, Jane", "Jane Austen"], strict=True))
    options = []
    if source == "table":
        files = {f"{key}.txt": "words" for key in people}
        rows = "".join(f'{key},"{name}"\n' for key, name in people.items())
        (tmp_path / "table.csv").write_text(f"file,author\n{rows}", "utf-8")
        options = ["--metadata", tmp_path / "table.csv"]
    elif source == "headers":
        files = {f"{key}.xml": headed(name) for key, name in people.items()}
    elif source == "file names":
        files = {f"{name} - Title {key}.txt": "words" for key, name in people.items()}
    else:
        files = {
            f"{name.split(',')[0].split()[-1]}_{key}.xml": headed(name)
            for key, name in people.items()
        }
    authors = authors_of(tmp_path / "texts", capsys, files, *options)
    assert authors == [*NAMESAKES, "Austen", "Austen"]


@pytest.mark.parametrize(
    ("names", "authors"),
    [
        ("writer1_letter writer2_letter", "writer1|writer2"),
        ("writer1_Rain writer1_Snow writer2_Rain", "writer1|writer1|writer2"),
        ("S1_Rain S1_Snow S2_Rain S2_Snow", "S1|S1|S2|S2"),
        ("A_one A_two B_one", "A|A|B"),
        ("127_ruby_150 128_ruby_151 773_txt_59", "||"),
        ("127_kana_150 128_kana_151", "|"),
        ("01_letter 02_letter 03_essay", "||"),
        ("1876_Dosia 1877_Suzanne_Normis 1878_Ariadne", "||"),
        ("1850_Bell_Rain 1851_Bell_Snow 1850_Cole_Sun", "Bell|Bell|Cole"),
        ("Bell_Red_Rain_1 Bell_Red_Rain_2 Cole_Hot_Sun_1 Cole_Hot_Sun_2", "Bell|Bell|Cole|Cole"),
        ("jo_day_ode1 jo_day_ode2 jo_jay_ode1 jo_jay_ode2", "jo day|jo day|jo jay|jo jay"),
        ("doc1_Bell doc2_Bell doc3_Cole", "Bell|Bell|Cole"),
        (
            "Bell_Rain_chapter1 Bell_Rain_chapter2 Bell_Sun_part1 Bell_Sun_part2",
            "Bell|" * 3 + "Bell",
        ),
        ("Bronte_A_Agnes Bronte_C_Shirley Wilde_A_Woman", "Bronte A|Bronte C|Wilde"),
        ("Dumas_pere_Margot Dumas_fils_Camelias", "Dumas pere|Dumas fils"),
        ("Balzac_Pere_Goriot Balzac_Gobseck", "Balzac|Balzac"),
        ("Fletcher_The_Elder_Brother Fletcher_Bonduca", "Fletcher|Fletcher"),
        ("Seneca_Medea Seneca_the_Elder_Suasoriae", "Seneca|Seneca the Elder"),
        ("pseudo_Plato_Minos pseudo_Lucian_Ass Plato_Ion", "pseudo-Plato|pseudo-Lucian|Plato"),
        ("plato.ion plato.hippias_minor lysias.funeral_oration", "plato|plato|lysias"),
        (
            "Bell_Ann_Rain Bell_Ann_Snow Bell_Eve_Sun Bell_Eve_Fog Cole_Hail Cole_Wind",
            "Bell Ann|Bell Ann|Bell Eve|Bell Eve|Cole|Cole",
        ),
    ],
)
def test_file_names_give_their_authors_or_none(tmp_path, capsys, names, authors):
    files = {f"{name}.txt": "words" for name in names.split()}
    assert authors_of(tmp_path, capsys, files) == authors.split("|")


def test_a_mixed_folder_takes_each_author_from_where_it_is_given(tmp_path, capsys):
    headers = ["Austen, Jane", "Austen, Jane", "Brontë, Anne", "Brontë, Charlotte", "Eliot, George"]
    files = {f"pg100{n}.xml": headed(name) for n, name in enumerate(headers)}
    files |= {f"{name}.txt": "words" for name in ("Austen_Emma", "Hardy_Tess", "Bronte_Poems")}
    assert authors_of(tmp_path, capsys, files) == [
        *("Austen", "Austen", "Brontë, Anne", "Brontë, Charlotte", "Eliot"),
        *("Austen", "Hardy", ""),
    ]


def test_a_header_fills_a_gap_among_named_files(tmp_path, capsys):
    files = {f"{name}.txt": "words" for name in ("Bell_Rain", "Bell_Snow", "Cole_Sun", "Cole_Fog")}
    files |= {"a.xml": headed("Ann Bell"), "b.xml": headed("Dent, Eve")}
    assert authors_of(tmp_path, capsys, files) == ["Bell", "Bell", "Cole", "Cole", "Bell", "Dent"]


def test_a_linked_folder_is_read_once_and_a_loop_is_named(tmp_path, capsys):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "Cole_Sun.txt").write_text("words")
    (folder := tmp_path / "study").mkdir()
    for name, target in {"linked": elsewhere, "twice": elsewhere, "up": tmp_path}.items():
        (folder / name).symlink_to(target)
    study, _, err = started(folder, capsys, {"Bell_Rain.txt": "words"})
    assert list(study.catalogue.texts) == ["Bell_Rain", "Cole_Sun"]
    assert "twice (a link" in err and "up (a link" in err


def test_no_flag_says_that_it_is_on_by_default(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    listed = capsys.readouterr().out.partition("Commands:")[2]
    names = [line.split()[0] for line in listed.splitlines() if line[2:3].isalpha()]
    assert "tokens" in names
    for name in names:
        assert "default: True" not in " ".join(command(capsys, name, "--help")[1].split()), name
