"""What people must do on a real table after steps that the companion took without them."""

from companion.engine.runner import Runner
from companion.games.happenings import Kind, Sentence, _OffTable, happening_of

# These move no piece, or the prompt of a skipped step says better what is to be done.
_LEFT_OUT: frozenset[Kind] = frozenset(
    (
        *("started", "matched", "joined", "left", "first", "tied", "won", "last-round", "feat"),
        *("rolled", "wheel", "passed", "shuffled", "guards", "seen", "section"),
    )
)
_OWN_MOVES: tuple[Kind, ...] = ("moved", "drafted")


def to_copy(run: Runner) -> tuple[str, ...]:
    """Sentences, in the order in which they are to be carried out."""
    if run.game.knows_all or not (run.unasked and run.game.setup.has_box):
        return ()
    lines = [
        (at, f"{step.prompt} {step.hint}".strip()) for at, step in run.unasked if not step.seat
    ]
    for at, told in enumerate(run.told):
        kind = happening_of(told).kind
        if kind == "note" and isinstance(told, Sentence):
            # A remark is no work, but may call off what the card before it says.
            if lines and lines[-1][0] == at - 1 and happening_of(run.told[at - 1]).kind == "card":
                lines[-1] = (at - 1, f"{lines[-1][1]} {told}")
        elif not (kind in _LEFT_OUT or isinstance(told, _OffTable) or _was_tapped(run, at)):
            lines.append((at, str(told)))
    return tuple(line for _, line in sorted(lines, key=lambda line: line[0]))


def _was_tapped(run: Runner, at: int) -> bool:
    """Whether that sentence is of a move that a person chose, and so has made already."""
    first, this = happening_of(run.told[0]), happening_of(run.told[at])
    is_move = first.kind in _OWN_MOVES and this.kind in _OWN_MOVES
    return is_move and this.seat == first.seat and at < run.unasked[0][0]
