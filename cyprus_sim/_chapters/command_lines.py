"""The command lines that play a run again, to the same figures."""

import shlex

from cyprus_sim._chapters.bot_arguments import Addresses
from cyprus_sim._compare.result import Comparison
from cyprus_sim._game.rules import Rules, set_options
from cyprus_sim._tournament.result import Result
from cyprus_sim._tuning.result import Tuning


def of_result(result: Result, addresses: Addresses) -> str:
    design, bots = result._design, _entrants(result, addresses)
    if design.lineup:
        bots = ["--lineup", ",".join(bots[each] for each in design.lineup)]
    elif design.field is not None:
        bots.insert(-1, "--field")
    return _line("tournament", *bots, *["--league"] * design.league, *_settings(result))


def of_comparison(comparison: Comparison, addresses: Addresses) -> str:
    """It stops where the comparison did, since that length is its cap."""
    result, why = comparison.result, comparison.why
    a, b, field = _entrants(result, addresses)
    return _line(
        *("compare", a, b),
        *["--field", field] * (not result._design.are_twins(1, 2)),
        *_settings(result),
        *("--objective", comparison.objective, "--margin", repr(comparison.margin)),
        *(["--why-hands", str(why.hands)] if why else []),
    )


def of_tuning(tuning: Tuning, addresses: Addresses) -> str:
    settings, rules = tuning._record.settings, tuning.rules
    bot = addresses.of_named(settings.bot, rules, "its start (the bot before tuning)")
    fields = [addresses.of_named(each, rules, "its field") for each in settings.fields]
    return _line(
        *("tune", bot),
        *(word for each in fields for word in ("--field", each)),
        *_rules(rules),
        *(f"--{settings.unit}", str(settings.budget), "--seed", str(settings.seed)),
        *("--objective", settings.objective, "--parameters", ",".join(settings.parameters)),
    )


def _entrants(result: Result, addresses: Addresses) -> list[str]:
    """The bots that are reported, then any field."""
    design = result._design
    if result._manifest:
        return [addresses.of_stored(each, design.rules) for each in result._manifest.bots]
    found: list[str] = []
    names = [*design.names, *([] if design.field is None else [design.field])]
    for place, name in enumerate(names):
        twin = next((each for each in range(place) if design.are_twins(each, place)), None)
        if twin is not None:
            found.append(found[twin])
        elif (address := addresses.of_name(name, name in result._namesakes)) == name or address not in found:
            found.append(address)
        else:  # only the field's name is not made distinct
            found.append(addresses.of_name(f"{name} of the field", is_namesake=True))
    return found


def _settings(result: Result) -> list[str]:
    length = ("--hands", result.hands) if result.matches is None else ("--matches", result.matches)
    return [*_rules(result.rules), *map(str, length), "--seed", str(result.seed)]


def _rules(rules: Rules) -> list[str]:
    options = set_options(rules)
    words = ["--rules", rules.preset, "--players", str(options.pop("players"))]
    return words + [
        word for key, value in options.items() for word in ("--set", f"{key}={str(value).lower()}")
    ]


def _line(*words: str) -> str:
    return shlex.join(["cyprus", *words])
