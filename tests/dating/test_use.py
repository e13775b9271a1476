"""The command, its bad input, the report, the API and the app."""

import csv
import json

import pytest

import workbench
from tests.app.driving import after, opened, send
from tests.dating.drifting import YEARS, career, undated
from tests.generated import prose, write_study
from tests.shared import MIRROR, needs_shared


def study(folder, made=None, **dates):
    made = made or career(years=YEARS[::2], length=1500) | undated(career(years=[1868]))
    made.sheet.get("date", {}).update({f"ann-{name[1:]}": date for name, date in dates.items()})
    return write_study(folder, made, runs="")


def test_the_command_the_api_and_the_report_give_one_answer(tmp_path, cli):
    made = career(years=YEARS[::2], length=1500) | undated(career(years=[1868]))
    made.sheet["date"] = {t: f"{2300 - int(year)} BC" for t, year in made.sheet["date"].items()}
    folder = study(tmp_path / "s", made)
    code, out, _ = cli("date", folder, "--json", "--out", tmp_path / "d.csv")
    [found] = (data := json.loads(out))["texts"]
    assert code == 0
    assert -450 < found["earliest"] <= -432 <= found["latest"] < -414
    assert f"about {-found['year']} BC" in found["sentence"]
    assert workbench.open_study(folder).date() == data
    first, *rest = csv.DictReader((tmp_path / "d.csv").read_text("utf-8-sig").splitlines())
    assert (first["text"], int(first["year"]), len(rest)) == ("ann-1868", found["year"], 10)
    assert cli("report", folder, "--out", tmp_path / "r.json", "--tables", tmp_path / "t")[0] == 0
    assert json.loads((tmp_path / "r.json").read_text("utf-8"))["dates"] == [data]
    assert (tmp_path / "t/dates-1.csv").read_bytes() == (tmp_path / "d.csv").read_bytes()
    assert cli("date", folder, "--out", tmp_path / "d.svg")[0] == 0
    assert ">ann-1868<" in (tmp_path / "d.svg").read_text("utf-8")


def test_a_passage_is_dated_without_its_host(tmp_path, cli):
    out = cli("date", study(tmp_path), "ann-1866:tokens 0-999", "--json")[1]
    [found] = json.loads(out)["texts"]
    assert found["earliest"] <= 1866 <= found["latest"]


@pytest.mark.parametrize(
    ("dates", "message"),
    [
        (["1850", "1860", "1870", ""], "too few dated works: 3, of 3 years"),
        (["1850"] * 4, "all 4 dated works are of one year, 1850"),
        (["1850", "18S0", "", ""], 'The date "18S0" of ann-1851: it cannot be read'),
    ],
)
def test_dates_that_allow_no_test_are_named(tmp_path, cli, dates, message):
    made = career(years=range(1850, 1854), length=300)
    made.sheet["date"] = dict(zip(made.texts, dates, strict=True))
    code, _, err = cli("date", study(tmp_path, made))
    assert code == 2
    assert message in err


def test_a_bad_date_is_named_and_the_rest_are_used(tmp_path, cli):
    made = career(years=YEARS[::2], length=1500)
    made.works["ann-1854"] = "ann-1850"
    code, out, err = cli("date", study(tmp_path, made, y1858="soon"), "--json")
    assert (code, len(json.loads(out)["drift"][0]["works"])) == (0, 7)
    assert "its parts have different dates (ann-1850: 1850, ann-1854: 1854)" in err
    assert '"soon" of ann-1858' in err
    assert 'Column "yaer"' in cli("date", tmp_path, "--by", "yaer")[2]


def test_with_no_drift_a_text_cannot_be_dated(tmp_path, cli):
    made = career(years=YEARS[::2], drift=0, length=500) | undated(career(years=[1868], drift=0))
    assert "ann-1868 cannot be dated" in cli("date", study(tmp_path, made))[1]


def test_works_called_early_and_late_give_an_order_its_direction(tmp_path, cli):
    made = career(years=YEARS[::4], length=1000)
    made.sheet["date"] = {"ann-1850": "Late", "ann-1882": "early"}
    out = cli("date", study(tmp_path / "s", made), "--json", "--out", tmp_path / "o.pdf")[1]
    assert [place["work"] for place in json.loads(out)["order"]] == sorted(made.texts)[::-1]
    assert "Genre can make such an order" in out


def test_a_text_that_is_named_with_order_gets_its_place_and_no_word_of_years(tmp_path, cli):
    out = " ".join(cli("date", study(tmp_path), "ann-1886", "--order")[1].split())
    assert "ann-1886 is number 10, and" in out or "ann-1886 is number 11, and" in out
    assert "cannot be dated" not in out


@needs_shared
def test_platos_six_late_dialogues_stand_together_at_one_end(tmp_path, cli, monkeypatch):
    monkeypatch.setenv("WORKBENCH_MIRROR", str(MIRROR))
    assert cli("new", "plato", tmp_path / "plato")[0] == 0
    order = [p["work"] for p in json.loads(cli("date", tmp_path / "plato", "--json")[1])["order"]]
    late = {"sophist", "statesman", "philebus", "timaeus", "critias", "laws"}
    assert late in (set(order[:6]), set(order[-6:]))


async def test_a_folder_of_dated_files_is_dated_in_the_app_as_its_dates_are_typed(tmp_path, cli):
    made, titles = career(years=[*YEARS[::2], 1868], length=1200), iter("abcdefghijk")
    for text, tokens in made.texts.items():
        name = "Lost_tale" if text == "ann-1868" else f"{text[4:]}_The_{next(titles) * 3}"
        (tmp_path / f"{name}.txt").write_text(prose(tokens))
    assert cli("init", tmp_path, "--language", "en")[0] == 0
    async with opened(tmp_path, home=True) as pilot:
        assert "When was it written? Lost_tale is from about 18" in await after(pilot, "0")
        seen = await after(pilot, "enter")
        assert "The style drifts" in seen
        assert "▸Lost_tale 18" in seen
        await send(pilot, "d", *"1868")
        assert "Lost_tale is dated 1868. Held out" in await after(pilot, "enter")
        assert "Lost_tale is from about" in await after(pilot, "u")


async def test_the_first_date_can_be_typed_into_an_order(tmp_path):
    async with opened(study(tmp_path, undated(career(years=YEARS[::5], length=1000)))) as pilot:
        await after(pilot, "5")
        await send(pilot, "v", *"order")
        assert "either end may be the early one" in await after(pilot, "enter")
        await send(pilot, "down", "d", *"late")
        assert "from early to late" in await after(pilot, "enter")
        await after(pilot, "m")
    assert 'kind = "order"' in (tmp_path / "study.toml").read_text()
