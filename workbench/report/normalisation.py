"""This module says how a study's files became the words that are counted.

Every rule is taken from the tables and the settings that the tokeniser itself used.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from unicodedata import category

from workbench.analysis.features import overlap
from workbench.errors import listing
from workbench.questions.wording import count, joined
from workbench.study.bundled.controls import control_studies
from workbench.study.snapshot import Snapshot
from workbench.study.texts.loading import StudyText
from workbench.text.language import Language
from workbench.text.parts import drop_reason

_MOST_LISTED = 20  # of a study's own rules; study.toml has them all
_TOKENS = (
    "A word, or token, is a run of letters with their accents. Punctuation, digits and hyphens end "
    "a word and are not counted. A word is whole across an editor's brackets, across a soft "
    "hyphen, and across a hyphen at the end of a line that a small letter follows. It is put into "
    "Unicode's compatibility form (NFKC), which undoes ligatures and long s, and into lower case."
)
_OVERLAP = (
    "Whenever a work was held out, all its parts were held out with it. So was any text that "
    f"shares runs of {overlap.RUN} words with it, to the extent of about {overlap.SHARE:.0%} of "
    f"the shorter or {overlap.TOKENS:,} words. A text that is named as disputed was never used as "
    "a known work."
)
_OPTION_RULES = {
    "enclitic": "what was parted from a word is matched by the regular expression {}",
    "whole": "these words stayed whole: {}",
    "whole_endings": "so did those that end in {}",
    "prefixes": "these beginnings were replaced: {}",
    "inside": "these letters were replaced inside words: {}",
    "words": "these words were replaced: {}",
}


def preparation_paragraphs(snapshot: Snapshot) -> Iterator[str]:
    """Yield the size of the corpus, what was left out of its files, and how words were spelt."""
    texts, manifest = list(snapshot.catalogue.texts.values()), snapshot.manifest
    words = count(sum(len(text.text) for text in texts), "word")
    yield (
        f"The study has {count(len(texts), 'text')}, with {words}. Every random draw was made "
        f"from the seed {manifest.seed}. {_cleaning(snapshot)}"
    ).rstrip()
    yield _TOKENS
    own = _languages(texts)
    for rules in own.values():
        yield from _language_paragraphs(rules, manifest.normalise)
    for name, lender in control_studies(snapshot).items():
        theirs = _languages(lender.catalogue.texts.values())
        alike = theirs.keys() <= own.keys()
        how = "in the same way" if alike else "by the rules that follow"
        yield f"The words of the borrowed set {name} were spelt {how}. {_cleaning(lender)}".rstrip()
        for rules in () if alike else theirs.values():
            yield from _language_paragraphs(rules, manifest.normalise)
    yield _OVERLAP


def _languages(texts: Iterable[StudyText]) -> dict[str, Language]:
    return {text.text.language.tag: text.text.language for text in texts}


def _cleaning(snapshot: Snapshot) -> str:
    """Say what was dropped from a study's files, and which of its own rules changed the words."""
    texts, manifest, said = snapshot.catalogue.texts.values(), snapshot.manifest, []
    reasons = dict.fromkeys(gone.reason for text in texts for gone in text.text.omissions)
    dropped = (pattern for text in texts for source in text.sources for pattern in source.drop)
    patterns = [pattern for pattern in dict.fromkeys(dropped) if drop_reason(pattern) in reasons]
    elements = [reason for reason in reasons if re.fullmatch(r"<\w+>", reason)]
    if others := [r for r in reasons if r not in (*elements, *map(drop_reason, patterns))]:
        said.append(f"These were left out of the files: {_some(others)}.")
    if elements:
        said.append(f"The contents of these elements were not read: {', '.join(elements)}.")
    if patterns:
        quoted = _some([f"“{pattern}”" for pattern in patterns])
        said.append(f"Whatever matches these regular expressions was removed: {quoted}.")
    pairs = (pair for text in texts for source in text.sources for pair in source.replace.items())
    if manifest.normalise and (replaced := [f"{a} as {b}" for a, b in dict.fromkeys(pairs)]):
        said.append(f"Where the study's settings say so, these were counted: {_some(replaced)}.")
    if manifest.exclude:
        excluded = listing(manifest.exclude, _MOST_LISTED)
        said.append(f"These add to a text's length, but give no feature: {excluded}.")
    if manifest.first:
        said.append(f"Only the first {count(manifest.first, 'word')} of a text were read.")
    return " ".join(said)


def _some(rules: Sequence[str]) -> str:
    more = len(rules[_MOST_LISTED:])
    return "; ".join(rules[:_MOST_LISTED]) + f"; and {more:,} more" * bool(more)


def _language_paragraphs(rules: Language, normalise: bool) -> Iterator[str]:
    """Yield one language's rules: those of typography, and then those of an editor's choices."""
    said = [*_typography(rules), *(_editorial(rules) if normalise else ())]
    if rules.has_editorial_rules and not normalise:
        said.append("Spelling was otherwise left as the editors print it.")
    elif not rules.has_editorial_rules:
        said.append("Spelling was not otherwise normalised.")
    name = rules.name if rules.name != rules.code else f'the language "{rules.code}"'
    yield f"In {name}, {said[0][0].lower()}{' '.join(said)[1:]}"
    for option in rules.chosen if normalise else ():
        table = rules.options[option]
        details = [
            words.format(" ".join(table[key].split()).replace(">", "→"))
            for key, words in _OPTION_RULES.items()
            if key in table
        ]
        yield f'One further rule was chosen ("{table["about"]}"): {"; ".join(details)}.'


def _typography(rules: Language) -> Iterator[str]:
    if rules.by_character:
        yield "Each character counts as a word."
    yield "Accents and other marks on letters were " + (
        "removed." if rules.strip_accents else "kept."
    )
    if rules.apostrophe_is_letter:
        yield "An apostrophe inside a word counts as a letter."
    elif not rules.elision_marks:
        yield "An apostrophe ends a word."
    if rules.own_script_only:
        yield f"Words that are not in {rules.script} letters were left out."
    if rules.look_alikes:
        yield f"Latin letters inside a {rules.script} word were read as the letters they look like."
    if rules.capitals:
        yield f"These capitals were lowered in their own way: {_letters(rules.capitals)}."
    if letters := {**rules.same_letters, **rules.letters}:
        yield f"These signs were counted alike: {_letters(letters)}."
    if rules.inside_words:
        yield f"These signs do not end a word, and were ignored: {_signs(rules.inside_words)}."
    if rules.letters_too:
        yield f"These signs count as letters: {_signs(rules.letters_too)}."


def _editorial(rules: Language) -> Iterator[str]:
    if rules.editorial_letters:
        yield f"Editors differ in some letters, so we counted {_letters(rules.editorial_letters)}."
    if rules.words:
        yield f"We counted {joined(f'{old} as {new}' for old, new in rules.words.items())}."
    if rules.movable_letter:
        yield (
            f"A final movable {rules.movable_letter} was dropped from words that end in "
            f"{', '.join(rules.movable_endings)}, except for {_sorted(rules.movable_except)}. It "
            f"was also dropped from {_sorted(rules.movable_words)}."
        )
    if rules.elisions:
        cuts: dict[str, list[str]] = {}
        for cut, word in rules.elisions.items():
            cuts.setdefault(word, []).append(f"{cut}’")
        restored = ", ".join(f"{'/'.join(forms)} {word}" for word, forms in cuts.items())
        yield (
            "Crasis was left as it stands. These elisions were restored, and any other elided word "
            f"only lost its mark: {restored}."
        )


def _sorted(words: Iterable[str]) -> str:
    return ", ".join(sorted(words))


def _letters(table: Mapping[int, str | None]) -> str:
    """Put a table for `str.translate` into words, as in "v as u and j as i"."""
    return joined(f"{_signs(chr(old))} as {new or 'nothing'}" for old, new in table.items())


def _signs(signs: str) -> str:
    """List some signs, giving its code point for any that cannot be printed alone."""
    return " ".join(f"U+{ord(c):04X}" if category(c)[0] in "MCZ" else c for c in signs)
