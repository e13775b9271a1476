"""This module warns of what may be wrong with texts that could be read. It raises no errors."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from workbench.analysis.features.corpus import Corpus
from workbench.analysis.features.spelling import SpellingGap
from workbench.errors import listing, suggest
from workbench.study.texts.loading import StudyText
from workbench.study.texts.oddities import oddities
from workbench.text.decoding import doubt_about
from workbench.text.language import Language
from workbench.text.parts import BEFORE_PIECES, drop_reason, repeats_a_label
from workbench.text.readers.tei import KINDS, folded
from workbench.text.scan import script_of
from workbench.text.text import foreign_reason

SHORT = 2000
_MOST_PAIRS = 12
_TITLE_PAGE = 20  # words; fewer than this before the first piece are only a heading
_FOREIGN = 0.25
_LINED_UP = 0.5  # of the way from chance to always right


def about_texts(texts: Sequence[StudyText], corpus: Corpus) -> list[str]:
    """Return the warnings about the texts themselves, which do not depend on any labels."""
    scripts = _other_scripts(texts, corpus)
    named = {id for ids in scripts.values() for id in ids}
    lines = [
        *_twins({text.id: text for text in texts}, corpus),
        *_phrases(corpus),
        *_pieces(texts),
        *(
            f'Much of {listing(ids)} is not in {rules.script} letters, as "{rules.code}" is.'
            " Check the file and its `language`."
            for rules, ids in scripts.items()
        ),
        *oddities([text for text in texts if text.id not in named], corpus),
        *_idle_rules(texts),
        *_doubtful_encodings(texts),
    ]
    if guessed := [f"{text.id} ({text.encoding})" for text in texts if _guessed(text)]:
        lines.append(
            f"Not valid UTF-8, so the encoding was guessed: {listing(guessed)}. "
            "Check the accents, then state `encoding` (for a lone file, --encoding)."
        )
    if short := [text.id for text in texts if len(text.text) < SHORT]:
        lines.append(f"Under {SHORT:,} tokens, too short to say much alone: {listing(short)}.")
    return lines


def _guessed(text: StudyText) -> bool:
    """Return whether a text's encoding was guessed, and was taken not to be Unicode."""
    stated = text.contents or all(source.encoding for source in text.sources)  # TEI declares one
    return not stated and not all(name.startswith("utf") for name in text.encoding.split(", "))


def _doubtful_encodings(texts: Sequence[StudyText]) -> Iterator[str]:
    """Yield a warning for each file whose stated encoding seems to be the wrong one."""
    files = set()
    for item in texts:
        if item.file in files or any(s.encoding != item.encoding for s in item.sources):
            continue
        files.add(item.file)
        if doubt := doubt_about(item.text.printed, item.encoding, item.text.language.code_page):
            yield f"{item.id}: {doubt}"


def _twins(texts: Mapping[str, StudyText], corpus: Corpus) -> list[str]:
    """Return a warning for each pair of texts that are the same or overlap, up to a limit."""
    lines = []
    for first, second, share, joins in corpus.overlaps:
        one, other, pair = texts[first], texts[second], f"{first} and {second}"
        overlap = f"{pair} overlap: about {share:.0%} of the shorter is in both."
        held = " They are held out together, as one work."
        if np.array_equal(corpus.tokens[first], corpus.tokens[second]):
            lines.append(f"{pair} are the same text.{held} Check both files, and keep one.")
        elif one.work != other.work and joins:
            lines.append(f"{overlap}{held} Keep one, or give both one `work`.")
        elif one.work != other.work:
            lines.append(
                f"{overlap} Many texts have those words, so the two are not held out together, and "
                "each is partly trained on in the other. Remove them with `drop`."
            )
        elif one.entry.by and one.file == other.file:
            lines.append(
                f"{pair}, of one file, repeat a passage: about {share:.0%} of the shorter. Unless "
                "it is a refrain, the file is faulty."
            )
        elif one.edition == other.edition:  # two editions of a work are meant to overlap
            lines.append(f"{overlap} Check where each begins and ends.")
    if len(lines) > _MOST_PAIRS:
        lines[_MOST_PAIRS:] = [f"{len(lines) - _MOST_PAIRS:,} more pairs of texts overlap."]
    return lines


def _phrases(corpus: Corpus) -> Iterator[str]:
    for phrase, times in corpus.phrases_met.items():
        met = f"{times:,} times" if times else "which is nowhere"
        yield (
            f'`exclude` has "{phrase}", {len(phrase.split())} tokens, and leaves them out only '
            f"where they stand together ({met}). To leave out a word everywhere, list it alone."
        )


def _pieces(texts: Sequence[StudyText]) -> Iterator[str]:
    for text in texts:
        for gone in text.text.omissions:
            if gone.reason != BEFORE_PIECES or gone.words < _TITLE_PAGE:
                continue
            if text.entry.by:
                yield (
                    f"{text.entry.id}: {gone.words:,} words lie in no {text.entry.by}, and are"
                    " left "
                    f'out ("{gone.samples[0]} …").'
                )
            else:
                yield (
                    f"{text.entry.id}: {gone.words:,} words before the first match of `pieces` are "
                    f'left out ("{gone.samples[0]} …"). If they are text, mend the pattern.'
                )
    if repeated := [text.id for text in texts if repeats_a_label(text.piece)]:
        yield (
            "Cutting met some labels more than once, and numbered the repeats: "
            f"{listing(repeated)}. If one is from a table of contents, drop it; if numbering "
            "restarts, take each book or act by itself with `part`."
        )


def spelling_warning(gap: SpellingGap) -> str:
    """Return the warning that the spelling of common words lines up with the labels."""
    examples = ", ".join(f"{used}/{other}" for used, other in gap.variants[:8])
    used, other = gap.variants[0]
    return (
        f"Spelling lines up with the labels: {len(gap.variants):,} common words are spelt one way "
        f"under {listing(gap.first, 4)} and another under {listing(gap.second, 4)} ({examples}). A "
        "difference of style could be the editions'. To check, count only words that every text"
        " has (culling = 100). To mend it, use editions "
        f'that spell alike, or write replace = {{ "{used}" = "{other}" }} in study.toml.'
    )


def _other_scripts(texts: Sequence[StudyText], corpus: Corpus) -> dict[Language, list[str]]:
    """Return, by language, the ids of the texts that are largely not in their language's script."""
    odd = defaultdict(list)
    for item in texts:
        text, rules = item.text, item.text.language
        sample = corpus.tokens[item.id][:: len(text) // 200 + 1].tolist()
        scripts = [script_of(corpus.types[token][0]) for token in sample]
        unlike = 1 - scripts.count(rules.script) / len(scripts)
        lost = sum(gone.words for gone in text.omissions if gone.reason == foreign_reason(rules))
        if rules.script and max(unlike, lost / (lost + len(text))) > _FOREIGN:
            odd[rules].append(item.id)
    return odd


def _idle_rules(texts: Sequence[StudyText]) -> Iterator[str]:
    """Yield a warning for each `drop` or `tei` rule that matches nothing in any of its texts.

    Such a rule is probably misspelt.
    """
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
    """Yield a warning for each partition whose labels line up with the edition or repository."""
    for partition, labels in partitions.items():
        for key in ("edition", "repository"):
            works = {(t.work, getattr(t, key), labels[t.id]) for t in texts if t.id in labels}
            if _lines_up([(value, label) for _, value, label in sorted(works)]):
                yield (
                    f'The {key} lines up with "{partition}": a difference of style could be the '
                    f"editors'. Add texts that break the link, or compare inside one {key}."
                )


def _lines_up(works: Sequence[tuple[str, str]]) -> bool:
    """Return whether a work's label can be guessed from the other works of the same edition.

    Each item of `works` is one work's edition, or repository, and its label.
    """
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
