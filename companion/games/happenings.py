"""What an input brought about, as data for the history, the lights and whatever else shows it."""

from dataclasses import dataclass
from typing import Any, Literal

# Saved games hold these, so a kind is never renamed or removed. docs/api.md explains each.
Kind = Literal[
    "note",
    "started",
    "tied",
    "first",
    "rolled",
    "drafted",
    "wild",
    "passed",
    "wheel",
    "moved",
    "card",
    "used",
    "discarded",
    "shuffled",
    "treasure",
    "lost",
    "stole",
    "banked",
    "hid",
    "seen",
    "caught",
    "freed",
    "guards",
    "reversed",
    "section",
    "turned",
    "last-round",
    "erupted",
    "pushed",
    "escaped",
    "stored",
    "scored",
    "matched",
    "joined",
    "left",
    "won",
    "feat",
]


@dataclass(frozen=True, slots=True)
class Happening:
    """One sentence of the history, with its facts. Everyone may see it, so it holds no secret."""

    kind: Kind
    sentence: str
    seat: int | None = None  # who did it, or whom it befell
    others: tuple[int, ...] = ()  # such as a victim, or those who share a win
    amount: int | None = None
    dice: tuple[int, ...] = ()
    places: tuple[str, ...] = ()  # on the board, in the order that they were passed
    name: str = ""  # of a card, a section or a room
    picture: str = ""  # of an event card, as in Holding
    held: tuple[int, ...] = ()  # the dice that were not rolled again


class Sentence(str):
    """Text that carries its happening, so that a game tells both in one list."""

    __slots__ = ("facts",)
    facts: tuple[Any, ...]  # a Happening's other fields: a simulation skips making it

    @property
    def happening(self) -> Happening:
        kind, *others = self.facts
        return Happening(kind, str(self), *others)


class _OffTable(Sentence):
    """Tells of something that has no part on a real table, such as the companion's own dice."""

    __slots__ = ()

    @classmethod
    def of(cls, told: Sentence) -> Sentence:
        marked = cls(told)
        marked.facts = told.facts
        return marked


def happened(
    kind: Kind,
    sentence: str,
    seat: int | None = None,
    *,
    others: tuple[int, ...] = (),
    amount: int | None = None,
    dice: tuple[int, ...] = (),
    places: tuple[str, ...] = (),
    name: str = "",
    picture: str = "",
    held: tuple[int, ...] = (),
) -> Sentence:
    told = Sentence(sentence)
    told.facts = (kind, seat, others, amount, dice, places, name, picture, held)
    return told


def won(sentence: str, winners: tuple[int, ...], amount: int | None = None) -> Sentence:
    return happened("won", sentence, winners[0], others=winners[1:], amount=amount)


def remark(sentence: str) -> Sentence:
    """A note that leaves nothing to be done on a real table, as plain text may."""
    return happened("note", sentence)


def happening_of(told: str) -> Happening:
    """Plain text is a note."""
    return told.happening if isinstance(told, Sentence) else Happening("note", told)
