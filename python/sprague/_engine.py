"""Puts one question at a time to the engine, in the words of a command line."""

import os
import threading
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from . import _native

__version__ = _native.version


class Error(Exception):
    """A question could not be answered.

    `status` is the exit status that the command would have had: 2 for bad input, 75 for a run that has
    stopped with its work saved, and otherwise 1.
    """

    __module__ = "sprague"
    status = 2


class Note(UserWarning):
    """A remark that the command would have printed on standard error."""

    __module__ = "sprague"


class Unanswered(UserWarning):
    """Some rows have None for a cell. The message says which, and why."""

    __module__ = "sprague"


class Answer(NamedTuple):
    columns: list[tuple[str, str]]
    rows: list[tuple[Any, ...]]
    notes: list[str]
    unanswered: str


_native.set_error_type(Error)
_lock = threading.Lock()


def _after_fork() -> None:
    """A thread that was asking a question does not exist in the child, and has left the tables half done."""
    global _lock
    _native.after_fork()
    _lock = threading.Lock()


os.register_at_fork(after_in_child=_after_fork)


def forget() -> None:
    """Frees the tables that sprague keeps from one call to the next."""
    with _lock:
        _native.forget()


def _spell(name: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, range) and value and value.step > 0:
        return f"{value[0]}..{value[-1]}:{value.step}"
    if isinstance(value, Mapping) and name in ("columns", "count_by", "per"):
        return ",".join(f"{column}={formula}" for column, formula in value.items())
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return {"shard": "/", "bias": ":"}.get(name, ",").join(_spell(name, item) for item in value)
    if name in ("time_each", "time_limit", "checkpoint_every") and isinstance(value, int | float):
        return f"{value:f}s"
    return str(value)


def option_words(options: Mapping[str, object]) -> list[str]:
    """None and False leave an option out, and True is a flag, except that `repeats` takes both as answers.

    Each test of a list stands by itself."""
    words = []
    for name, value in options.items():
        option = "--" + name.rstrip("_").replace("_", "-")
        if name == "repeats" and isinstance(value, bool):
            words.append(f"{option}={'yes' if value else 'no'}")
        elif value is True:
            words.append(option)
        elif name == "where" and isinstance(value, list | tuple):
            words += [f"{option}={test}" for test in value]
        elif value is not None and value is not False:
            words.append(f"{option}={_spell(name, value)}")
    return words


def ask(command: str, operands: Sequence[str], options: Mapping[str, object]) -> Answer:
    words = [command, *option_words(options), "--", *operands]
    if "-" in operands:
        raise Error("'-' would read standard input; give the text itself, or a path")
    try:
        encoded = [word.encode(errors="surrogateescape") for word in words]
    except UnicodeError as error:
        raise Error(str(error)) from None
    if any(b"\0" in word for word in encoded):
        raise Error("an argument holds a zero character")
    with _lock:
        return Answer(*_native.ask(*encoded))


def warn(answer: Answer, stacklevel: int) -> None:
    for note in answer.notes:
        warnings.warn(note, Note, stacklevel=stacklevel + 1)
    if answer.unanswered:
        warnings.warn(answer.unanswered, Unanswered, stacklevel=stacklevel + 1)
