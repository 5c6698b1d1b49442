"""One bot under given rules, as `cyprus bots NAME` shows it."""

import math
from typing import Any

import numpy as np

from cyprus_sim._base.terminal import printable
from cyprus_sim._base.words import listed
from cyprus_sim._bots.contract import Bot, value_text
from cyprus_sim._bots.weights_file import weights_toml
from cyprus_sim._game.rules import Rules


def bot_summary(bot: Bot, rules: Rules) -> dict[str, Any]:
    """The plain data that `--json` prints."""
    return {
        "name": bot.name,
        "description": _description(bot),
        "rules": rules.to_dict(),
        "scores_moves": bot._scores,
        "parameters": _plain(dict(bot.parameters)),
        **bot._details(rules),
        "weights": _plain(bot.weights(rules)) if bot._scores else None,
    }


def bot_text(bot: Bot, rules: Rules) -> str:
    """For a weighted sum, a weights file. That has no name, so a saved copy can play beside the original."""
    details = bot._details(rules)
    if (weights := bot._for_rules(rules)._weights) is not None:
        made_for = details.get("made_for", str(rules))
        source = "" if made_for == str(rules) else f", from its set for {made_for}"
        said = f"The weights of {bot.name} under {rules}{source}."
        lines = weights_toml("", weights, said).removesuffix("\n").split("\n")
    else:
        lines = [f"{bot.name}: {_description(bot)}".removesuffix(": "), ""]
        lines += _network_lines(details, rules) if "layers" in details else _code_lines(bot, details)
    return "\n".join(map(printable, lines))


def _network_lines(details: dict[str, Any], rules: Rules) -> list[str]:
    inputs, *hidden, _ = details["layers"]
    features = f" (with {listed(details['features'], 'and')})" if details["features"] else ""
    layers = f"hidden layers of {listed(hidden, 'and')} units" if hidden else "no hidden layer"
    return [
        f"Under {rules}, it plays by a network with {inputs} inputs{features} and {layers}.",
        f"The nearest rules that it was trained for are {details['made_for']}.",
        "It has no weight for each feature. --json gives its layers, as does bot.weights() in Python.",
        "Another bot can call it as bot(view, move).",
    ]


def _code_lines(bot: Bot, details: dict[str, Any]) -> list[str]:
    given = [f"{key}={value_text(value)}" for key, value in bot.parameters.items()]
    lines = [f"Parameters: {', '.join(given) or 'none'}."]
    if details.get("calls"):
        lines.append(f"It calls {listed(details['calls'], 'and')}.")
    if bot._scores:
        lines.append("It scores moves by its code, and another bot can call it as bot(view, move).")
    else:
        lines.append("It picks its move and scores none, so it has no weights.")
    return lines


def _description(bot: Bot) -> str:
    return (bot.__doc__ or "").strip().partition("\n")[0]


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    return {key: _as_json(value) for key, value in values.items()}


def _as_json(value: Any) -> Any:
    """What JSON cannot hold becomes text."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    is_plain = isinstance(value, int | str | None) or (isinstance(value, float) and math.isfinite(value))
    return value if is_plain else value_text(value)
