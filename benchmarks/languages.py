"""How often encodings are guessed rightly, and how often a lemma that is looked up is right."""

import gettext
import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from benchmarks.common import MIRROR
from workbench.errors import InputError
from workbench.study.texts.loading import read_file
from workbench.text.decoding import decode, doubt_about
from workbench.text.language import language, legacy_encodings
from workbench.text.layers import DICTIONARY_LEMMA, layer_of

SAMPLES, SIZES = 10, (300, 30_000)  # of each language; characters
BOOKS = {
    "en": "GITenberg/Kidnapped*/**/*.txt",
    "fr": "oseminck/cidre/**/18*.txt",
    "de": "GITenberg/Der-Brief*/**/*.txt",
    "zh": "gutenbergbooks/**/*.txt",
}
TAGGED = {"la": "CIRCSE/LASLA/**/*.conllup", "grc": "morphgnt/**/*-morphgnt.txt"}


def messages(code):
    """The system's translated messages stand in for books in languages that the mirror lacks."""
    lines = []
    for path in sorted(Path("/usr/share/locale", code).glob("LC_MESSAGES/*.mo")):
        with suppress(OSError, ValueError, IndexError), path.open("rb") as file:
            catalogue = gettext.GNUTranslations(file)._catalog
            lines += [line for key, line in catalogue.items() if key and len(line) > 40]
    return "\n".join(line for line in lines if "%" not in line and "--" not in line)


def outcome(data, right, stated, code_page):
    try:
        text = decode(data, "", stated, code_page)[0]
    except InputError:
        return "refused"
    if stated and doubt_about(text, stated, code_page):
        return "warned"
    return "right" if re.findall(r"\w+", text) == re.findall(r"\w+", right) else "wrong"


def encodings():
    texts = {code: min(MIRROR.glob(pattern)).read_text("utf-8") for code, pattern in BOOKS.items()}
    texts |= {code: messages(code) for code in ("ru", "uk", "pl", "cs", "el", "ja")}
    rng, tallies = random.Random(0), {}
    for code, whole in texts.items():
        usual, *others = legacy_encodings(page := language(code).code_page)
        for size in [size for size in SIZES if size < len(whole)] * SAMPLES:
            text = whole[(start := rng.randrange(len(whole) - size)) : start + size].lstrip(
                "\ufeff"
            )
            stray = text[: size // 2].encode() + b"\x92" + text[size // 2 :].encode()
            trials = [("UTF-8 with a stray byte", stray, text, None)] * (not text.isascii())
            for encoding in (usual, *others, "utf-16-le"):
                right = (data := text.encode(encoding, "ignore")).decode(encoding)
                if right.isascii():
                    continue
                kind = {usual: "the usual code page", "utf-16-le": "UTF-16 with no mark"}
                trials.append((kind.get(encoding, "another encoding"), data, right, None))
                trials.append(("stated rightly", data, right, encoding))
                if encoding != usual:
                    trials.append(("stated wrongly", data, right, usual))
            for kind, data, right, stated in trials:
                tallies.setdefault((kind, size), Counter())[outcome(data, right, stated, page)] += 1
    print(f"{'':<26}characters  right  refused  warned  wrong")
    for (kind, size), n in sorted(tallies.items()):
        counts = f"{n['right']:>7}{n['refused']:>9}{n['warned']:>8}{n['wrong']:>7}"
        print(f"{kind:<26}{size:>10,}{counts}")


def lemmas(code):
    """Compare with the editors' lemma of each token, which for "tu+que" is its first part."""
    pairs, unchanged = Counter(), 0
    for path in sorted(MIRROR.glob(TAGGED[code])):
        text = read_file(path, code)[0]
        (true, of_true), (found, of_found) = (
            layer_of(text, n) for n in ("lemma", DICTIONARY_LEMMA)
        )
        for word, a, b in zip(text.words(), of_true.tolist(), of_found.tolist(), strict=True):
            if lemma := true[a].partition("+")[0]:
                pairs[lemma, found[b]] += 1
                unchanged += word == lemma
    total, right = pairs.total(), sum(n for (a, b), n in pairs.items() if a == b)
    print(
        f"{language(code).name}: {right / total:.1%} of {total:,} lemmas are right, against "
        f"{unchanged / total:.1%} for the word itself"
    )


if __name__ == "__main__":
    encodings()
    for code in TAGGED:
        lemmas(code)
