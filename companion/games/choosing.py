"""What the bots share."""

from collections.abc import Sequence

from companion.games.interface import Step


def best_action(step: Step, scores: Sequence[float], whim: int) -> str:
    """The id of the action that scores most. `whim` breaks ties."""
    top = max(scores)
    best = [index for index, score in enumerate(scores) if score == top]
    return step.actions[best[whim % len(best)]].id
