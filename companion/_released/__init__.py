"""Keeps the names of earlier releases working. Nothing of ours uses them.

`names.py` says where each one went, and `adapters.py` holds the few that needed more than a new
name. A module gets its old names as it is imported, so its own source need not mention them.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from companion._released.names import MEMBERS, MODULES, NAMES, PARAMETERS


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def moved_module(name: str) -> ModuleType:
    """For `companion.log` and the like, where a program reaches one without importing it."""
    if f"companion.{name}" not in MODULES:
        raise AttributeError(f"module 'companion' has no attribute {name!r}")
    return import_module(f"companion.{name}")


class _Finder(MetaPathFinder):
    """Answers for the modules that have moved, and for those in which a name has changed."""

    _changed = {key.partition(":")[0] for key in (*NAMES, *MEMBERS, *PARAMETERS)}  # noqa: RUF012

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _MovedLoader())
        spec = PathFinder.find_spec(name, path) if name in self._changed else None
        if spec and spec.origin:
            spec.loader = _ChangedLoader(name, spec.origin)
        return spec


class _MovedLoader(Loader):
    """The old path gives the very same module, so that setting a name in it takes effect."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _ChangedLoader(SourceFileLoader):
    """Loads a module as usual, and then adds its old names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        here = f"{module.__name__}:"
        _add_names(module, NAMES.get(module.__name__, {}))
        for key in (key for key in MEMBERS if key.startswith(here)):
            for old, new in MEMBERS[key].items():
                setattr(getattr(module, key.removeprefix(here)), old, _Member(new))
        for key in (key for key in PARAMETERS if key.startswith(here)):
            *path, name = key.removeprefix(here).split(".")
            owner = getattr(module, path[0]) if path else module
            setattr(owner, name, _taking(getattr(owner, name), PARAMETERS[key]))


def _add_names(module: ModuleType, names: Mapping[str, str]) -> None:
    def old_name(name: str) -> Any:
        if name == "__all__":  # so that `import *` brings the old names too
            return [*(known for known in vars(module) if not known.startswith("_")), *names]
        if name not in names:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return resolve_name(names[name]) if ":" in names[name] else getattr(module, names[name])

    vars(module)["__getattr__"] = old_name
    if "__all__" in vars(module):
        vars(module)["__all__"] = [*module.__all__, *names]


class _Member:
    """Stands for a renamed member of a class, or, with a colon, for one in `adapters.py`."""

    def __init__(self, new: str) -> None:
        self._new = new

    def __get__(self, instance: Any, owner: type) -> Any:
        if ":" in self._new:
            return resolve_name(self._new).__get__(instance, owner)
        return getattr(owner, self._new, self) if instance is None else getattr(instance, self._new)

    def __set__(self, instance: Any, value: Any) -> None:
        if ":" not in self._new:
            setattr(instance, self._new, value)
        else:
            resolve_name(self._new).__set__(instance, value)


def _taking(function: Callable[..., Any], renamed: Mapping[str, str]) -> Callable[..., Any]:
    """The function, taking its parameters by their old names as well."""
    import inspect  # it takes 1 MB, and a short-lived process may never need it

    @wraps(function)
    def forward(*values: Any, **named: Any) -> Any:
        for old in renamed.keys() & named.keys() if named else ():
            named[renamed[old]] = named.pop(old)  # it wins, as `dataclasses.replace` gives both
        return function(*values, **named)

    signature, old_of = inspect.signature(function), {new: old for old, new in renamed.items()}
    as_released = [
        p.replace(name=old_of.get(p.name, p.name)) for p in signature.parameters.values()
    ]
    vars(forward)["__signature__"] = signature.replace(parameters=as_released)
    return forward
