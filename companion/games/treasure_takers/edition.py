"""The components that the published rules leave to the box."""

from dataclasses import dataclass

MOST_GOLD = 100_000  # for one token, and for the goal


@dataclass(frozen=True)
class Tokens:
    tier: int
    gold: int
    count: int


@dataclass(frozen=True)
class Edition:
    name: str
    guard_die: tuple[int, ...]
    tokens: tuple[Tokens, ...]

    @property
    def token_values(self) -> list[int]:
        return sorted({tokens.gold for tokens in self.tokens})
