"""Which of a bot's sets of weights, or networks, plays under given rules."""

from collections.abc import Iterable

from cyprus_sim._engine.view.rule_options import Options
from cyprus_sim._game.presets import OPTIONS, as_word
from cyprus_sim._game.rules import Rules, has_draws


def nearest_rules(known: Iterable[Rules], rules: Rules | Options) -> Rules:
    """Of equally near ones, the first."""
    return min(known, key=lambda meant_for: _distance(meant_for, rules))


def _distance(one: Rules, other: Rules | Options) -> tuple[int, ...]:
    """How two games differ, in what matters most first."""
    return (
        one.teams != other.teams,
        (one.fives == "off") != (other.fives == "off"),
        one.fives != other.fives,
        has_draws(one) != has_draws(other),
        abs(one.players - other.players),
        sum(_value(one, option) != _value(other, option) for option in OPTIONS),
    )


def _value(rules: Rules | Options, option: str) -> object:
    """The same for `Rules` and for a view's."""
    return as_word(rules.draw) if option == "draw" else getattr(rules, option) or 0
