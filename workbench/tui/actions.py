"""An action is one thing that the user can do. The menu, the keys and the help all list these."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from textual.actions import parse
from textual.binding import Binding, BindingType
from textual.dom import DOMNode

_SHOWN_AS = {
    "right": "←→",
    "down": "↑↓",
    "shift+right": "⇧←→",
    "pagedown": "pgdn",
    "plus": "+",
    "minus": "-",
    "slash": "/",
    "question_mark": "?",
    "exclamation_mark": "!",
    "delete": "del",
}


@dataclass(frozen=True)
class Action:
    """A widget lists its actions in `ACTIONS`. Most have no key, and are reached by the menu."""

    method: str  # as Textual spells an action, such as "zoom(2)" for `action_zoom`
    title: str
    key: str = ""  # Textual's name for it, or several with commas
    hint: str = ""  # a word or two for the line of keys, if it is one of the few that matter
    edits: bool = False  # it changes the study without asking, so its subject must be seen first
    by_column: bool = False  # in the menu, typing the name of any column of labels finds it

    @property
    def first_key(self) -> str:
        """This is the key that is shown, and that a click on its hint presses."""
        return self.key.partition(",")[0]

    @property
    def shown_key(self) -> str:
        """This is the key as the user knows it, or "" if there is none."""
        return _SHOWN_AS.get(self.first_key, self.first_key)


Offer = tuple[DOMNode, Action]
"""An offer is an action together with the widget that would carry it out."""


def bindings(actions: Iterable[Action], *unlisted: tuple[str, str]) -> list[BindingType]:
    """Return the bindings of the actions that have keys, and of some (key, method) pairs.

    Those pairs are for the opposite of a listed move, such as left beside right.
    """
    pairs = [*((action.key, action.method) for action in actions if action.key), *unlisted]
    return [Binding(key, method, show=False) for key, method in pairs]


def offers(nodes: Iterable[DOMNode]) -> Iterator[Offer]:
    """Yield the actions of these widgets that can be taken now. A key goes to the first."""
    taken: set[str] = set()
    for node in nodes:
        for action in getattr(node, "ACTIONS", ()):
            _, name, arguments = parse(action.method)
            if action.key not in taken and node.check_action(name, arguments):
                taken |= {action.key} - {""}
                yield node, action
