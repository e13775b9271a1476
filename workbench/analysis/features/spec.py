"""A feature family specifies what is counted in the texts."""

from dataclasses import dataclass, replace
from enum import StrEnum

from workbench.errors import InputError

LONGEST_NGRAM = 8
LARGEST_SIZE = 5000
MOST_FAMILIES = 12  # in one run


class Kind(StrEnum):
    """This is the kind of item that a family counts. The last three kinds are the protocol's."""

    WORDS = "words"
    CHARACTERS = "characters"  # across word boundaries
    ENDINGS = "endings"
    PUNCTUATION = "punctuation"
    METRE = "metre"  # the feet, word breaks and elisions of each line of verse
    SHORT_WORDS = "short words"
    TRIGRAMS = "trigrams"  # inside one word, with its edges marked
    SHORT_ENDINGS = "two- and three-letter endings"


@dataclass(frozen=True)
class Family:
    """This specifies a family of features: which items are counted, and how many are kept."""

    name: str
    items: Kind
    size: int  # how many of the commonest items are features
    n: int = 1
    layer: str = "form"
    culling: float = 0  # an item must be found in this percentage of the training texts
    listed: tuple[str, ...] | None = None  # the only items to count
    proper_names: bool = True
    problem: InputError | None = None  # why no corpus can have it, such as a missing word list
    lemmatiser: str = ""  # its name and version, if lemmas are looked up and not the files' own

    @property
    def source_layer(self) -> str:
        """This is the name by which a text is asked for the family's layer."""
        return "dictionary lemma" if self.lemmatiser else self.layer

    @property
    def counted(self) -> "Family":
        """This is the family without its name, size and culling, which do not affect counting."""
        return replace(self, name="", size=0, culling=0)

    @property
    def per_token(self) -> bool:
        """This is true if a rate is per token, and false if it is per item or per line."""
        return self.items in (Kind.WORDS, Kind.PUNCTUATION)

    def refusal(self, cause: str, remedy: str) -> InputError:
        """Return an InputError that names this family as its subject."""
        return InputError(f'Features "{self.name}"', cause, remedy)


SHORT_WORDS = Family("short_words", Kind.SHORT_WORDS, 120)
TRIGRAMS = Family("trigrams", Kind.TRIGRAMS, 400)
ENDINGS = Family("endings", Kind.SHORT_ENDINGS, 300)
PROTOCOL = (SHORT_WORDS, TRIGRAMS, ENDINGS)
WORDS = Family("commonest words", Kind.WORDS, 1000)  # as in Eder (2017)
