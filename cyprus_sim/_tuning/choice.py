"""Which of a bot's parameters are tuned, and within which ranges."""

import math
import numbers
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.signatures import signature
from cyprus_sim._base.words import by_name, listed, quoted
from cyprus_sim._bots.contract import Bot

Range: TypeAlias = tuple[float | None, float | None] | str | None
Parameters: TypeAlias = str | Iterable[str] | Mapping[str, Range]


class Parameter(NamedTuple):
    name: str
    start: float
    is_whole: bool
    low: float = -math.inf
    high: float = math.inf

    def value(self, number: float) -> float:
        """The nearest value that it may take."""
        number = min(max(number, self.low), self.high)
        return round(number) if self.is_whole else float(number)

    @property
    def has_range(self) -> bool:
        return math.isfinite(self.low) or math.isfinite(self.high)

    def __str__(self) -> str:
        ends = ["" if math.isinf(end) else repr(end) for end in (self.low, self.high)]
        return f"{self.name}={'..'.join(ends)}" if self.has_range else self.name


def choose_parameters(bot: Bot, wanted: Parameters | None) -> list[Parameter]:
    """The parameters to tune, in the bot's own order."""
    numeric = [name for name, value in bot.parameters.items() if _is_number(value)]
    if not numeric:
        raise InputError(
            f"bot {quoted(bot.name)} has no numeric parameter to tune: "
            "give it one, as in f(view, move, weight=1.0), or tune a weights file"
        )
    ranges = by_name("parameter", _pairs(numeric if wanted is None else wanted), bot.parameters)
    for name in ranges:
        if name not in numeric:
            raise InputError(f"the parameter {name} is not a finite number; tune {listed(numeric)}")
    if not ranges:
        raise InputError(f"the list of parameters is empty: name {listed(numeric)}")
    return [_parameter(bot, name, ranges[name]) for name in numeric if name in ranges]


def _is_number(value: object) -> bool:
    number: Any = value
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and abs(number) < 1e300


def _pairs(wanted: Any) -> list[tuple[str, Range]]:
    if isinstance(wanted, Mapping):
        return list(wanted.items())
    items = wanted.split(",") if isinstance(wanted, str) else wanted
    if not isinstance(items, Iterable):
        raise InputError(f'parameters are names, as in ["weight", "depth=1..5"], not {quoted(wanted)}')
    parts = [str(item).partition("=") for item in items if str(item).strip()]
    return [(name.strip(), span if equals else None) for name, equals, span in parts]


def _parameter(bot: Bot, name: str, span: Range) -> Parameter:
    start = bot.parameters[name]
    low, high = _ends(name, span)
    if not low <= start <= high:
        raise InputError(
            f"{name} starts at {start}, outside its range: widen that, or start with bot({name}=...)"
        )
    if not isinstance(start, numbers.Integral) or _is_declared_float(bot, name):
        return Parameter(name, float(start), False, low, high)
    low = low if math.isinf(low) else math.ceil(low)
    high = high if math.isinf(high) else math.floor(high)
    if low == high:
        raise InputError(
            f"{name} is a whole number, and its range holds only {low}: write its default as {low}.0"
        )
    return Parameter(name, int(start), True, low, high)


def _ends(name: str, span: Any) -> tuple[float, float]:
    if span is None:
        return -math.inf, math.inf
    try:
        first, last = span.split("..") if isinstance(span, str) else span
        low = -math.inf if _is_open(first) else float(first)
        high = math.inf if _is_open(last) else float(last)
    except (TypeError, ValueError, OverflowError):
        low = high = math.nan
    if not low < high:
        raise InputError(f"the range of {name} goes from low to high, as in {name}=0..1, not {quoted(span)}")
    return low, high


def _is_open(end: object) -> bool:
    return end is None or not str(end).strip()


def _is_declared_float(bot: Bot, name: str) -> bool:
    try:
        declared = signature(bot._code).parameters[name].annotation
    except (KeyError, TypeError, ValueError):
        return False
    return declared in (float, "float")
