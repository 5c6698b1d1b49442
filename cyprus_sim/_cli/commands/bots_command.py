"""`cyprus bots`."""

from typing import Any

import cyprus_sim
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.terminal import printable
from cyprus_sim._cli import flags
from cyprus_sim._cli.answers import as_json
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def bots(
    name: Text = argument("BOT", None),
    rules: Text = flags.RULES,
    players: Text = flags.PLAYERS,
    settings: Texts = flags.SETTINGS,
    features: bool = flag("--features", "List the features that a weights file may name."),
    json: bool = flags.JSON,
) -> str:
    """List the bots or the features, or show one bot's weights.

    The list has the built-in and installed bots.
    The weights are those that BOT plays by under the rules given, as the text of a weights file.

    \b
    Examples:
      cyprus bots
      cyprus bots --features
      cyprus bots tuned --players 6 > six.toml
      cyprus bots expert --rules team
    """
    if name is not None:
        if features:
            raise InputError("--features lists every feature: give it without a bot")
        from cyprus_sim._bots.showing import bot_summary, bot_text

        bot, chosen = cyprus_sim.bot(name), flags.chosen_rules(rules, players, settings)
        return as_json(bot_summary(bot, chosen)) if json else bot_text(bot, chosen)
    if rules is not None or players is not None or settings:
        raise InputError("the rules choose one bot's weights: name it, as in cyprus bots tuned --players 6")
    kind, entries = ("features", _features()) if features else ("bots", _bots())
    if json:
        return as_json({kind: entries})
    width = max(len(entry["name"]) for entry in entries)
    lines = [f"{entry['name']:{width}}  {entry['description']}".rstrip() for entry in entries]
    return "\n".join(map(printable, lines))


def _features() -> list[dict[str, Any]]:
    library = cyprus_sim.features
    return [{"name": name, "description": _summary(getattr(library, name))} for name in library.__all__]


def _bots() -> list[dict[str, Any]]:
    from cyprus_sim._bots import finding

    built_in = finding.built_in_files()
    entries = []
    for name in built_in | finding.plugged_in():
        try:
            found = finding.bot(name)
            description, parameters = _summary(found), list(found.parameters)
        except InputError as error:  # one broken package should not hide the others
            description, parameters = f"Broken: {error}", []
        entry = {"name": name, "description": description, "parameters": parameters}
        entries.append({**entry, "built_in": name in built_in})
    return entries


def _summary(value: object) -> str:
    """The first line of its docstring."""
    return (value.__doc__ or "").strip().partition("\n")[0]
