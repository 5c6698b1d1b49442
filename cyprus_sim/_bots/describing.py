"""From a bot, or from the text that a run keeps of it, to its description. No user's code runs."""

import ast
import contextlib
import functools

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import slug
from cyprus_sim._bots import finding
from cyprus_sim._bots.about import About, joined, of_docstring
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.network.bot import network_bot
from cyprus_sim._game.rules import Rules

# Of the built-in bots that are data: what their files leave out.
_HOW_MADE = {
    "tuned": "Each set was tuned for wins, against heavy-first and a stronger bot that plays doubles.",
    "expert": "They learnt to win by playing against themselves, in some 50 million hands in all.",
}


def describe(bot: Bot, rules: Rules) -> About:
    about = bot._about(rules)
    if bot._name in _HOW_MADE and bot._for_rules(rules)._has_data_of(_installed(bot._name, rules)):
        return about._replace(detail=joined(_HOW_MADE[bot._name], about.detail))
    return about


def describe_source(
    name: str, source: str, parameters: dict[str, str], rules: Rules, member: str | None = None
) -> About:
    """The bot is that `member` of the source; by default the last, as `export` writes it."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError):  # as from a newer Python
        return About(name, "", is_known=False)
    named: dict[str, ast.AST] = {}
    for statement in statements:
        match statement:
            case ast.FunctionDef(name=key) | ast.ClassDef(name=key):
                named[key] = statement
            case ast.Assign(targets=[ast.Name(id=key)]) if not key.startswith("__"):
                named[key] = statement.value
    found = (node for key, node in reversed(named.items()) if member is None or slug(key) == slug(member))
    match _player(next(found, None), named):
        case ast.FunctionDef() | ast.ClassDef() as code:
            return of_docstring(name, ast.get_docstring(code), parameters)
        case ast.Constant(value=str(built_in)) if built_in in finding.built_in_files():
            return of_docstring(name, finding.bot(built_in).__doc__, parameters)
        case ast.Constant(value=bytes(network)):
            with contextlib.suppress(InputError):
                return network_bot(network)._about(rules)._replace(name=name)
    return of_docstring(name, None, parameters)


def _player(node: ast.AST | None, named: dict[str, ast.AST]) -> ast.AST | None:
    """What plays, in an expression such as `cy.strategy(echo, name="echo")(weight=2)`."""
    match node:
        case ast.Call(func=ast.Call() as inner) | ast.Call(args=[inner, *_]):
            return _player(inner, named)
        case ast.Name(id=key):
            return _player(named.pop(key, None), named)
    return node


@functools.lru_cache(maxsize=32)
def _installed(name: str, rules: Rules) -> Bot:
    return finding.bot(name)._for_rules(rules)
