import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.errors import InputError
from workbench.study.store import journal as module
from workbench.study.store.journal import Journal


def numbers(journal, *events):
    return [entry["n"] for entry in journal.entries(*events)]


def test_entries_come_back_in_order_by_kind_and_from_other_writers(tmp_path):
    ours, theirs = Journal(tmp_path), Journal(tmp_path)
    assert ours.entries() == []
    for n, event in enumerate("abcab"):
        (ours if n % 2 else theirs).append(event, n=n, words="λόγος\u2028\n")
        assert len(ours.entries()) == n + 1
    assert numbers(ours, "b", "a") == [0, 1, 3, 4]
    assert ours.entries()[0]["words"] == "λόγος\u2028\n"


def test_a_look_parses_only_what_is_new(tmp_path, monkeypatch):
    journal = Journal(tmp_path)
    journal.path.write_text('{"time": "t", "event": "a"}\n' * 500)
    journal.entries()
    parsed = []
    monkeypatch.setattr(module, "_entry", lambda line: parsed.append(line) or json.loads(line))
    journal.entries("a")
    journal.append("b", n=1)
    assert numbers(journal, "b") == [1]
    assert len(parsed) == 1


def test_a_line_torn_anywhere_costs_only_itself(tmp_path):
    first, second = (f'{{"time": "t", "event": "é", "n": {n}}}\n'.encode() for n in (1, 2))
    journal = Journal(tmp_path)
    for cut in range(1, len(second) - 1):
        journal.path.write_bytes(first + second[:cut])
        assert numbers(journal) == [1]
        journal.append("é", n=3)
        assert (numbers(journal), journal.since(0, 0)[2]) == ([1, 3], [2])


def test_a_line_caught_half_written_is_read_once_whole(tmp_path):
    journal = Journal(tmp_path)
    with journal.path.open("wb", buffering=0) as file:
        file.write(b'{"time": "t", "eve')
        assert journal.entries() == []
        file.write(b'nt": "a", "n": 1}\n')
    assert (numbers(journal), journal.since(0, 0)[2]) == ([1], [])


def test_a_rewritten_or_deleted_journal_is_read_afresh(tmp_path):
    journal = Journal(tmp_path)
    journal.append("a", n=1)
    assert numbers(journal) == [1]
    lines = [json.dumps({"time": "t", "event": "a", "n": n}) for n in (7, 8, 9)]
    journal.path.write_bytes(b"\xef\xbb\xbf" + "\r\n\r\n".join(lines).encode())
    assert (numbers(journal), journal.since(0, 0)[2]) == ([7, 8, 9], [])
    journal.path.unlink()
    assert journal.entries() == []


def test_a_link_out_of_the_study_is_not_written_through(tmp_path):
    (tmp_path / "study").mkdir()
    (tmp_path / "study/journal.jsonl").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="outside the study"):
        Journal(tmp_path / "study").append("a")
    assert not (tmp_path / "elsewhere").exists()


@given(st.binary(max_size=60) | st.sampled_from([b"[" * 10**5, b"7", b'{"event": 1, "time": 2}']))
def test_any_rubbish_between_entries_is_passed_over(tmp_path, rubbish):
    journal = Journal(tmp_path)
    journal.path.write_bytes(b'{"time": "t", "event": "a", "n": 1}\n' + rubbish)
    journal.append("a", n=2)
    assert numbers(journal) == [1, 2]
