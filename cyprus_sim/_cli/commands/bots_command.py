"""`cyprus bots`."""

from typing import Annotated, Any

from typer import Option

from cyprus_sim import features as library
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.terminal import printable
from cyprus_sim._cli import options, streams

_Features = Annotated[bool, Option("--features", help="List the features that a weights file may name.")]


def bots(features: _Features = False, json: options.Json = False) -> str:
    """List the built-in and installed bots, or the features.

    \b
    Examples:
      cyprus bots
      cyprus bots --features
    """
    kind, entries = ("features", _features()) if features else ("bots", _bots())
    if json:
        return streams.as_json({kind: entries})
    width = max(len(each["name"]) for each in entries)
    return "\n".join(printable(f"{each['name']:{width}}  {each['description']}".rstrip()) for each in entries)


def _features() -> list[dict[str, Any]]:
    return [{"name": name, "description": _summary(getattr(library, name))} for name in library.__all__]


def _bots() -> list[dict[str, Any]]:
    from cyprus_sim._bots import finding

    built_in, entries = finding.built_in_files(), []
    for name in built_in | finding.plugged_in():
        try:
            found = finding.bot(name)
            description, parameters = _summary(found), list(found.parameters)
        except InputError as error:  # one broken package should not hide the others
            description, parameters = f"Broken: {error}", []
        entries.append(
            {"name": name, "description": description, "parameters": parameters, "built_in": name in built_in}
        )
    return entries


def _summary(value: object) -> str:
    """The first line of its docstring."""
    return (value.__doc__ or "").strip().partition("\n")[0]
