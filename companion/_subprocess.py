"""Calls a function in a process of its own, so that its libraries do not stay with the server."""

import pickle
import subprocess
import sys
import threading
from pkgutil import resolve_name
from typing import Any

is_used = False  # the server turns it on; a command that soon ends has nothing to gain

_COMMAND = (sys.executable, "-P", "-c", f"from {__name__} import _answer; _answer()")
_turns: dict[str, threading.Lock] = {}  # by function, or many requests would fill the memory


def call(function: str, *values: object, most_seconds: float = 60, **named: object) -> Any:
    """`function` is as in "module:name". What it returns or raises comes back pickled."""
    if not is_used:
        return resolve_name(function)(*values, **named)
    order = pickle.dumps((function, values, named))
    with _turns.setdefault(function, threading.Lock()):
        answer = pickle.loads(subprocess.check_output(_COMMAND, input=order, timeout=most_seconds))
    if isinstance(answer, Exception):
        raise answer
    return answer


def _answer() -> None:
    function, values, named = pickle.load(sys.stdin.buffer)
    try:
        answer = call(function, *values, **named)
    except Exception as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)
