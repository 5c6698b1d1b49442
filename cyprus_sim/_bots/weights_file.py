"""The weights file: one table of `[weights]`, or a `[[set]]` of them for each of several rules."""

import json
import numbers
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from cyprus_sim import features
from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._base.words import by_name, check_version, quoted, slug, unknown
from cyprus_sim._game.rules import Rules, set_options
from cyprus_sim._game.rules_file import rules_from_table

WEIGHTS_FILE_VERSION = 1

_FEATURES = {slug(name): name for name in features.__all__}
_LARGEST_WEIGHT = 1e300  # so that no sum overflows


@dataclass(frozen=True)
class WeightsFile:
    """What a file says. It has either `weights` or `sets`."""

    name: str
    description: str
    weights: dict[str, float]
    sets: dict[Rules, dict[str, float]]


def read_content(content: Mapping[str, Any]) -> WeightsFile:
    for key, value in content.items():
        if slug(str(key)) == "version":  # first, as a later version may have other keys
            check_version("weights files", value, WEIGHTS_FILE_VERSION)
    given = _by_key(content, ("version", "name", "description", "weights", "set"))
    name, description = _text(given, "name"), _text(given, "description")
    if "set" not in given:
        return WeightsFile(name, description, _weights_in(given), {})
    if "weights" in given:
        raise InputError("there are both [weights] and [[set]]; move the weights into a set")
    return WeightsFile(name, description, {}, _read_sets(given["set"]))


def read_weights(given: Mapping[str, object]) -> dict[str, float]:
    """Weights as typed, put in the library's spelling and order, on which a sum's rounding depends."""
    weights: dict[str, float] = {}
    for typed, value in given.items():
        if (name := _FEATURES.get(slug(str(typed)))) is None:
            raise unknown("feature", typed, features.__all__, "see cyprus bots --features")
        if name in weights:
            raise InputError(f"the weight of {name} is given twice; keep one")
        number: Any = value
        if isinstance(value, bool) or not isinstance(value, numbers.Real) or number != number:
            example = "such as 0.5 with no quotes" if isinstance(value, str) else "such as 0.5"
            raise InputError(f"the weight of {name} must be a number, {example}, not {quoted(value)}")
        if abs(number) > _LARGEST_WEIGHT:
            raise InputError(f"the weight of {name} is too large ({quoted(value)}); scale the weights down")
        weights[name] = float(number)
    return {name: weights[name] for name in features.__all__ if name in weights}


def weights_toml(name: str, weights: Mapping[str, float], description: str = "") -> str:
    """The text of a file of one set. With no name, its bot takes the file's."""
    return f"{_head(name, description)}\n[weights]\n{_lines(read_weights(weights))}"


def sets_toml(name: str, sets: Mapping[Rules, Mapping[str, float]], description: str = "") -> str:
    """The text of a file of several sets."""
    parts = [_head(name, description)]
    for rules, weights in sets.items():
        options = ", ".join(_lines({"preset": rules.preset, **set_options(rules)}).splitlines())
        parts.append(f"[[set]]\nrules = {{ {options} }}\n\n[set.weights]\n{_lines(read_weights(weights))}")
    return "\n".join(parts)


def _head(name: str, description: str) -> str:
    said = {key: text for key, text in {"name": name, "description": description}.items() if text}
    return _lines({"version": WEIGHTS_FILE_VERSION, **said})


def _lines(values: Mapping[str, object]) -> str:
    """JSON writes numbers, truth values and text as TOML does, except that it leaves DEL as it is."""
    text = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items())
    return text.replace("\x7f", "\\u007f")


def _by_key(table: Mapping[str, Any], keys: Collection[str], heading: str = "[weights]") -> dict[str, Any]:
    for typed in table:
        if slug(str(typed)) in _FEATURES:
            raise InputError(f"{quoted(typed)} is a feature; put it in the table of weights, under {heading}")
    return by_name("key", table.items(), keys)


def _text(given: Mapping[str, object], key: str) -> str:
    if not isinstance(text := given.get(key, ""), str):
        raise InputError(f"{key} must be text in quotes, not {quoted(text)}")
    return " ".join(text.split())


def _weights_in(given: Mapping[str, object], heading: str = "[weights]") -> dict[str, float]:
    if not isinstance(weights := given.get("weights"), Mapping) or not weights:
        raise InputError(f"there are no weights; under {heading}, write lines such as pips = 0.3")
    return read_weights(weights)


def _read_sets(tables: object) -> dict[Rules, dict[str, float]]:
    if not isinstance(tables, list) or not tables or not all(isinstance(table, Mapping) for table in tables):
        raise InputError("begin each set with [[set]], in two pairs of brackets")
    sets: dict[Rules, dict[str, float]] = {}
    for number, table in enumerate(tables, 1):
        with mistakes_in(f"set {number}"):
            given = _by_key(table, ("rules", "weights"), "[set.weights]")
            if not isinstance(options := given.get("rules", {}), Mapping):
                raise InputError('rules must be a table, as in rules = { preset = "team", players = 6 }')
            if (rules := rules_from_table(options, "rules")) in sets:
                raise InputError(f"an earlier set has the same rules ({rules}); keep one")
            sets[rules] = _weights_in(given, "[set.weights]")
    return sets
