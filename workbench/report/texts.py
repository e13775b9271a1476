"""This module describes the state of a study's texts, and what reading changed in them."""

from collections import Counter
from collections.abc import Iterator

from workbench.errors import listing
from workbench.questions.wording import count
from workbench.render.parts import Grid, Part
from workbench.render.plain import one_line
from workbench.study.texts.catalogue import Catalogue
from workbench.study.texts.cleaning import Excision
from workbench.study.texts.loading import StudyText
from workbench.text.opening import found_at

UNREADABLE = "unreadable"
MARKS = {"verified": "✓", "unverified": "?", "changed": "!", "mismatch": "✗", UNREADABLE: "✗"}
_MOST_CHANGES = 100


def state(catalogue: Catalogue, id: str) -> str:
    """Return a text's verification status, or "unreadable" if the text could not be loaded."""
    return catalogue.status(id) if id in catalogue.texts else UNREADABLE


def tally(catalogue: Catalogue) -> str:
    """Return a line that counts the texts, their tokens and the texts in each state."""
    states = Counter(state(catalogue, id) for id in catalogue.ids)
    tokens = sum(len(text.text) for text in catalogue.texts.values())
    counts = ", ".join(f"{states[name]:,} {name}" for name in MARKS if states[name])
    return f"{count(len(catalogue.ids), 'text')}, {tokens:,} tokens" + (
        f": {counts}" if counts else ""
    )


def trouble(catalogue: Catalogue, id: str, accept: str) -> str:
    """Say why a text is left out and how to remedy that, or return "" if nothing is wrong.

    `accept` tells the user how to accept a text in the current front end.
    """
    if error := catalogue.unreadable.get(id):
        return str(error)
    text, status = catalogue.texts[id], catalogue.status(id)
    if status == "mismatch":
        expected = text.entry.opens or ""
        said = f'It should open "{expected}".'
        if text.piece:
            return f"The first piece of {text.entry.id} does not open as expected. {said}"
        if (token := found_at(text.text, expected)) is None:
            return f"{said} Those words are nowhere in it: is this the right file?"
        return (
            f"{said} Those words come at token {token:,}: drop what precedes, or correct `opens`."
        )
    if status != "changed":
        return ""
    if text.unlike_pin:
        if any(source.url for source in text.sources):
            return "The fetched copy is damaged. `workbench fetch` gets it again."
        return f'The file is not the pinned one. Restore it, or set sha256 = "{text.sha256}".'
    before = catalogue.accepted[id].get("opening")
    what = "Its file has changed" if before == text.opening else f'It opened "{before}"'
    when = "since" if before == text.opening else "when"
    return f"{what} {when} it was accepted. If it is right now, {accept}."


def encoding_note(encoding: str) -> str:
    """Return a note that names a file's encoding, or "" for UTF-8 and ASCII."""
    return "" if encoding.lower() in ("utf-8", "ascii") else f"read as {encoding}"


def reading_parts(text: StudyText) -> Iterator[Part]:
    """Yield a text's file details, what the file reader dropped and what normalisation changed."""
    facts = {
        "File": text.file,
        "SHA-256": text.sha256,
        "Encoding": text.encoding,
        "Language": text.text.language.name,
        "Licence": text.licence,
    }
    yield "\n".join(f"{name}: {value}" for name, value in facts.items() if value)
    if omissions := text.text.omissions:
        rows = [
            (o.reason, f"{o.times:,}", f"{o.words:,}", " | ".join(o.samples)) for o in omissions
        ]
        yield Grid(("What", "Times", "Words", "For example"), rows, "Dropped", words=(0, 3))
    else:
        yield "The reader dropped nothing."
    changes = text.text.changes()
    if not changes:
        yield "Normalisation changed no word, beyond its case and typography."
        return
    title = f"Normalised: {sum(times for *_, times in changes):,} of {len(text.text):,} tokens"
    changed = [(old, new, f"{times:,}") for old, new, times in changes[:_MOST_CHANGES]]
    yield Grid(("Printed", "Counted as", "Times"), changed, title, words=(0, 1))
    if len(changes) > _MOST_CHANGES:
        yield f"And {len(changes) - _MOST_CHANGES:,} rarer forms."


def excision_line(excision: Excision) -> str:
    """Summarise a proposed removal in one line, with its kind, place, size and an example."""
    example = one_line(excision.found[0])
    where = (
        excision.entries[0] if len(excision.entries) == 1 else count(len(excision.entries), "text")
    )
    return f'{excision.kind} in {where}, {count(excision.words, "word")}: "{example:.60}"'


def excision_preview(excision: Excision) -> str:
    """List the distinct passages that an excision would remove, with the commonest first.

    A long passage is shown by its beginning and its end.
    """
    passages = Counter(map(one_line, excision.found))
    lines = [
        (
            f"This would go from {listing(excision.entries, 4)}: "
            f"{count(excision.words, 'word')}, in {count(len(excision.found), 'place')}."
        ),
        "",
    ]
    for passage, times in passages.most_common(_MOST_CHANGES):
        shown = passage if len(passage) < 1300 else f"{passage[:600]}\n[…]\n{passage[-600:]}"
        lines.append(f"{times:,} × {shown}" if times > 1 else shown)
    return "\n".join([*lines, *["…"] * (len(passages) > _MOST_CHANGES)])
