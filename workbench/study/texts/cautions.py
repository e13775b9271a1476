"""What may be wrong with texts that read well enough: warnings, never errors."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.analysis.arrays import Ints
from workbench.errors import listing, suggest
from workbench.study.texts.loading import StudyText
from workbench.text.parts import drop_reason
from workbench.text.readers.tei import KINDS, folded
from workbench.text.scan import script_of
from workbench.text.text import foreign_reason

SHORT = 2000
_RUN = 8  # words in a row that count as shared
_ONE_RUN_IN = 16
_FEWEST_RUNS = 4
_OVERLAP = 0.2  # of the shorter text
_MOST_PAIRS = 12
_FOREIGN = 0.25
_LINED_UP = 0.5  # of the way from chance to always right


def about_texts(texts: Sequence[StudyText], tokens: Mapping[str, Ints]) -> list[str]:
    """`tokens` are numbered alike in all texts."""
    lines = [
        *_twins({text.id: text for text in texts}, tokens),
        *_scripts(texts),
        *_idle_rules(texts),
    ]
    if guessed := [text.id for text in texts if _guessed(text)]:
        lines.append(
            f"Not valid UTF-8, so the encoding was guessed: {listing(guessed)}. "
            "Check the accents, then state `encoding`."
        )
    if short := [text.id for text in texts if len(text.text) < SHORT]:
        lines.append(f"Under {SHORT:,} tokens, too short to say much alone: {listing(short)}.")
    return lines


def _guessed(text: StudyText) -> bool:
    """One stray byte in a UTF-8 file would so turn every accent into debris."""
    stated = text.contents or all(source.encoding for source in text.sources)  # TEI says its own
    return not stated and not all(name.startswith("utf") for name in text.encoding.split(", "))


def _twins(texts: Mapping[str, StudyText], tokens: Mapping[str, Ints]) -> list[str]:
    ids = list(tokens)
    samples = [_sampled_runs(tokens[id]) for id in ids]
    if not samples:
        return []
    owners = np.repeat(np.arange(len(ids)), [len(sample) for sample in samples])
    # Each run is credited to the first text that has it, so that pairs do not multiply.
    _, first, which = np.unique(np.concatenate(samples), return_index=True, return_inverse=True)
    pairs = np.column_stack([owners[first][which], owners])
    shared = Counter(map(tuple, pairs[pairs[:, 0] != pairs[:, 1]].tolist()))
    lines = []
    for (a, b), runs in shared.items():
        share = runs / min(len(samples[a]), len(samples[b]))
        one, other = texts[ids[a]], texts[ids[b]]
        pair = f"{one.id} and {other.id}"
        overlap = f"{pair} overlap: about {share:.0%} of the shorter is in both."
        if np.array_equal(tokens[one.id], tokens[other.id]):
            lines.append(f"{pair} are the same text. Check both files, and keep one.")
        elif runs < _FEWEST_RUNS or (share < _OVERLAP and runs * _ONE_RUN_IN < SHORT):
            continue
        elif one.work != other.work:
            lines.append(f"{overlap} Keep one, or give both one `work`, to be held out together.")
        elif one.edition == other.edition:  # two editions of a work are meant to overlap
            lines.append(f"{overlap} Check where each begins and ends.")
    if len(lines) > _MOST_PAIRS:
        lines[_MOST_PAIRS:] = [f"{len(lines) - _MOST_PAIRS:,} more pairs of texts overlap."]
    return lines


def _sampled_runs(tokens: Ints) -> NDArray[np.uint64]:
    """Hashes of runs of words. A run is sampled by its hash, so alike wherever it stands."""
    words = tokens.astype(np.uint64)
    hashes = np.zeros(max(len(words) - _RUN + 1, 0), np.uint64)
    for step in range(_RUN):
        hashes += words[step : step + len(hashes)]
        hashes *= np.uint64(0x9E3779B97F4A7C15)
    return np.unique(hashes[hashes <= np.uint64((2**64 - 1) // _ONE_RUN_IN)])


def _scripts(texts: Sequence[StudyText]) -> Iterator[str]:
    odd = defaultdict(list)
    for item in texts:
        text, rules = item.text, item.text.language
        sample = text.tokens[:: len(text) // 200 + 1].tolist()
        scripts = [script_of(text.types[token][0]) for token in sample]
        unlike = 1 - scripts.count(rules.script) / len(scripts)
        lost = sum(gone.words for gone in text.omissions if gone.reason == foreign_reason(rules))
        if rules.script and max(unlike, lost / (lost + len(text))) > _FOREIGN:
            odd[rules].append(item.id)
    for rules, ids in odd.items():
        yield (
            f'Much of {listing(ids)} is not in {rules.script} letters, as "{rules.code}" is.'
            " Check the file and its `language`."
        )


def _idle_rules(texts: Sequence[StudyText]) -> Iterator[str]:
    """A rule that meets nothing in any text it applies to is probably misspelt."""
    patterns: dict[str, bool] = {}
    names: dict[tuple[str, str], dict[str, None]] = {}
    for text in texts:
        reasons = {gone.reason for gone in text.text.omissions}
        for source in text.sources:
            for pattern in source.drop:
                patterns[pattern] = patterns.get(pattern) or drop_reason(pattern) in reasons
            for key, kind in KINDS.items():
                for name in getattr(source.tei, key):
                    has = names.setdefault((key, name), {})
                    has.update(dict.fromkeys(text.contents.get(kind, ())))
    for pattern in (pattern for pattern, met in patterns.items() if not met):
        yield f"The drop pattern '{pattern}' matches nothing. Correct it or delete it."
    for (key, name), has in names.items():
        if folded(name) not in has:
            yield f'tei.{key} = "{name}" matches nothing. {suggest(name, has)}'


def about_partitions(
    texts: Sequence[StudyText], partitions: Mapping[str, Mapping[str, str]]
) -> Iterator[str]:
    for partition, labels in partitions.items():
        for key in ("edition", "repository"):
            works = {(t.work, getattr(t, key), labels[t.id]) for t in texts if t.id in labels}
            if _lines_up([(value, label) for _, value, label in sorted(works)]):
                yield (
                    f'The {key} lines up with "{partition}": a difference of style could be the '
                    f"editors'. Add texts that break the link, or compare inside one {key}."
                )


def _lines_up(works: Sequence[tuple[str, str]]) -> bool:
    """Whether a work's label can be guessed from the other works with its edition."""
    sizes = Counter(label for _, label in works)
    if len(sizes) < 2 or len({value for value, _ in works}) < 2:
        return False
    by_value: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for value, label in works:
        by_value[value][label] += 1
    chance, recall = 1 / len(sizes), 0.0
    for value, labels in by_value.items():
        others = labels.total() - 1
        for label, count in labels.items():
            right = (count - 1) / others if value and others else chance
            recall += right * count / sizes[label] / len(sizes)
    return (recall - chance) / (1 - chance) >= _LINED_UP - 1e-9
