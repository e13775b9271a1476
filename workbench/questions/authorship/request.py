"""These are the requests that the questions of authorship take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.study.snapshot import Snapshot


@dataclass(frozen=True)
class VerificationOptions:
    """These options say how a claim is tested. One that is left out has its default."""

    names: str | None = None  # the partition that holds the known authors
    strangers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    family: str | None = None  # for General Impostors; by default, that of the score
    scorer: str | None = None
    features: str | None = None  # the family of the score; by default, the commonest words

    def for_text(self, snapshot: Snapshot, text: str) -> "VerificationOptions":
        """Return these options, completed by any that study.toml gives a disputed text."""
        if (entry := snapshot.disputed.get(text)) is None:
            return self
        return VerificationOptions(
            self.names or entry.names,
            self.strangers or entry.strangers,
            self.family or entry.family,
            self.scorer or entry.scorer,
            self.features or entry.features,
        )


@dataclass(frozen=True)
class ClaimRequest:
    """This asks whether a text is by an author."""

    text: str
    author: str
    options: VerificationOptions = field(default_factory=VerificationOptions)
    with_evidence: bool = False  # the telling words and the passages' scores, which take longer


@dataclass(frozen=True)
class ChoiceRequest:
    """This asks which candidate wrote a text, if any did."""

    text: str
    options: VerificationOptions = field(default_factory=VerificationOptions)
    among: tuple[str, ...] = ()  # by default, those that study.toml gives the text, or else all
    families: tuple[str, ...] = ()  # for the grid of classifiers; by default, the target's

    def candidates(self, snapshot: Snapshot) -> tuple[str, ...]:
        """Return the candidates to choose among, or none if every label is one."""
        entry = snapshot.disputed.get(self.text)
        return self.among or (entry.among if entry else ())
