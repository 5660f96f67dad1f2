"""The values of partizan games."""

from __future__ import annotations

import os
import re
from fractions import Fraction
from numbers import Rational
from typing import Any, NamedTuple

from . import _native
from ._engine import Error, ask

_NUMBER = re.compile(r"-?\d+(/\d+)?")
_SUBVALUE = re.compile(r"g(?=\d)")
_NO_VALUE = re.compile(r"yes|no|undefined|[LRNP]|(integer|number)(-pair)?|other|0:.*")
_MOST_SHOWN = 2000  # characters that a notebook is asked to typeset


def is_value_text(cell: str) -> bool:
    """False for an undefined atomic weight, and for what a comparison or a function such as Kind gives."""
    return not _NO_VALUE.fullmatch(cell)


def _evaluate(expression: str, column: str = "value", notation: str | None = None) -> Any:
    answer = ask("value", [expression], {"columns": column, "notation": notation})
    if answer.unanswered:
        error = Error(answer.unanswered)
        error.status = 3
        raise error
    cell = answer.rows[0][1]
    return Fraction(*cell) if isinstance(cell, tuple) else cell


def _combine(template: str, *values: Value) -> str:
    """Fills in {0}, {1} and so on. A huge value defines names for its parts, which must not clash."""
    parts = [
        _SUBVALUE.sub(f"g{i + 1}000000000", value._text).rpartition(";") for i, value in enumerate(values)
    ]
    return "".join(names + mark for names, mark, _ in parts) + template.format(
        *(f"({last})" for *_, last in parts)
    )


class Thermograph(NamedTuple):
    """The walls of a value, each as its corners (tax, stop). A notebook draws it."""

    value: Value
    left: list[tuple[Fraction, Fraction]]
    right: list[tuple[Fraction, Fraction]]

    def svg(self) -> str:
        """The picture, as an SVG document."""
        walls = "|".join(",".join(f"{tax}:{stop}" for tax, stop in wall) for wall in (self.left, self.right))
        return _native.thermograph_svg(str(self.value), walls)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to an SVG file."""
        with open(path, "w", encoding="utf-8") as file:
            file.write(self.svg())

    def _repr_svg_(self) -> str:
        return self.svg()


class Value:
    """The canonical form of a short partizan game.

        >>> Value("{3|1}") + Value("*") > 0
        True

    It is made from an expression as `sprague value` reads it, an int, or a Fraction whose denominator is a
    power of two. Values add, subtract and compare with each other and with such numbers. They are only partly
    ordered: see `is_confused_with`.
    """

    __module__ = "sprague"
    __slots__ = ("_text",)
    _text: str

    def __init__(self, value: Value | str | int | Fraction = 0) -> None:
        if isinstance(value, Value):
            self._text = value._text
            return
        if not isinstance(value, str | Rational) or isinstance(value, bool):
            raise Error(f"expected an expression or a dyadic number, not {value!r:.100}")
        self._text = _evaluate(str(value))
        if self._text in ("yes", "no"):
            raise Error(f"{value!r:.100} is a comparison, and no value")
        if not is_value_text(self._text):
            raise Error(f"{value!r:.100} gives {self._text:.100}, which is no value")

    @classmethod
    def _from_canonical(cls, text: str) -> Value:
        value = cls.__new__(cls)
        value._text = text
        return value

    @classmethod
    def _of(cls, template: str, *values: Value) -> Value:
        return cls._from_canonical(_evaluate(_combine(template, *values)))

    def _with(self, template: str, other: object) -> Any:
        if not isinstance(other, Value | Rational):
            return NotImplemented
        result = _evaluate(_combine(template, self, other if isinstance(other, Value) else Value(str(other))))
        return result == "yes" if result in ("yes", "no") else Value._from_canonical(result)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Value({self._text!r})"

    def _repr_latex_(self) -> str | None:
        return _native.latex(self._text) if len(self._text) <= _MOST_SHOWN else None

    def _latex_(self) -> str:
        """For Sage."""
        return _native.latex(self._text).strip("$")

    def written_as(self, notation: str) -> str:
        """The value in another notation: "braces", "cgsuite", "shared" or "full"."""
        return str(_evaluate(self._text, notation=notation))

    def _key(self) -> Fraction | str:
        return Fraction(self._text) if _NUMBER.fullmatch(self._text) else self._text

    def __hash__(self) -> int:
        return hash(self._key())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._text == other._text
        if not isinstance(other, Rational):
            return NotImplemented
        return self._key() == other

    def __bool__(self) -> bool:
        return self._text != "0"

    def __neg__(self) -> Value:
        return Value._of("-{0}", self)

    def __add__(self, other: Value | int | Fraction) -> Value:
        return self._with("{0}+{1}", other)  # type: ignore[no-any-return]

    __radd__ = __add__

    def __sub__(self, other: Value | int | Fraction) -> Value:
        return self._with("{0}-{1}", other)  # type: ignore[no-any-return]

    def __rsub__(self, other: int | Fraction) -> Value:
        return self._with("{1}-{0}", other)  # type: ignore[no-any-return]

    def __mul__(self, copies: int) -> Value:
        """The sum of so many copies."""
        if not isinstance(copies, int):
            return NotImplemented
        total, power = Value(), self if copies >= 0 else -self
        for bit in reversed(f"{abs(copies):b}"[1:]):
            total, power = total + power if bit == "1" else total, power + power
        return total + power if copies else total

    __rmul__ = __mul__

    def __lt__(self, other: Value | int | Fraction) -> bool:
        return self._with("{0} < {1}", other)  # type: ignore[no-any-return]

    def __le__(self, other: Value | int | Fraction) -> bool:
        return self._with("{0} <= {1}", other)  # type: ignore[no-any-return]

    def __gt__(self, other: Value | int | Fraction) -> bool:
        return self._with("{0} > {1}", other)  # type: ignore[no-any-return]

    def __ge__(self, other: Value | int | Fraction) -> bool:
        return self._with("{0} >= {1}", other)  # type: ignore[no-any-return]

    def is_confused_with(self, other: Value | str | int | Fraction) -> bool:
        """Whether neither is at most the other, so that the first player wins their difference."""
        return bool(self._with("{0} <> {1}", Value(other)))

    @property
    def outcome(self) -> str:
        """ "L" or "R" if that player always wins, "N" if the first does, and "P" if the second."""
        return str(_evaluate(self._text, "outcome"))

    @property
    def kind(self) -> str:
        """The first that fits of integer, number, integer-pair, number-pair and other."""
        return str(_evaluate(self._text, "kind"))

    @property
    def temperature(self) -> Fraction:
        """The least tax on moves that leaves a number; negative for a number itself."""
        return Fraction(_evaluate(self._text, "temperature"))

    @property
    def mean(self) -> Fraction:
        """What one of many copies is worth."""
        return Fraction(_evaluate(self._text, "mean"))

    @property
    def left_stop(self) -> Fraction:
        """The number that best play reaches if Left begins."""
        return Fraction(_evaluate(self._text, "left_stop"))

    @property
    def right_stop(self) -> Fraction:
        """The same if Right begins."""
        return Fraction(_evaluate(self._text, "right_stop"))

    @property
    def birthday(self) -> int:
        """The most moves that can be made in the canonical form."""
        return int(_evaluate(self._text, "birthday"))

    @property
    def all_small(self) -> bool:
        """Whether play in the canonical form can reach no number but 0."""
        return bool(_evaluate(self._text, "all_small"))

    @property
    def atomic_weight(self) -> Value | None:
        """How many ups an all-small value is worth, which may be any game; None for any other value."""
        text = _evaluate(self._text, "atomic_weight")
        return Value._from_canonical(text) if is_value_text(text) else None

    @property
    def reduced(self) -> Value:
        """The reduced canonical form: the simplest value that is infinitely close."""
        return Value._from_canonical(_evaluate(self._text, "reduced"))

    def cool(self, tax: Value | str | int | Fraction) -> Value:
        """The value with a tax above -1 on each move. Past the temperature, that leaves just the mean."""
        return Value._of("Cool({0},{1})", self, Value(tax))

    def heat(self, bonus: Value | str | int | Fraction) -> Value:
        """The value with a bonus, which may be any game, for each move before play reaches a number."""
        return Value._of("Heat({0},{1})", self, Value(bonus))

    def freeze(self) -> Value:
        """The value cooled by its temperature: its mean plus an infinitesimal. A number stays as it is."""
        return Value._of("Freeze({0})", self)

    def thermograph(self) -> Thermograph:
        """Its thermograph, which a notebook draws."""
        left, right = (
            [
                (Fraction(tax), Fraction(stop))
                for tax, stop in (corner.split(":") for corner in wall.split(","))
            ]
            for wall in _evaluate(self._text, "thermograph").split("|")
        )
        return Thermograph(self, left, right)
