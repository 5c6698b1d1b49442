"""Better tips: three rules that a person can follow at the table."""

from experiments.studies import exhibits
from experiments.studies.effects import Effect, gap, share_of_gap
from experiments.studies.findings import Page, claim
from experiments.studies.lab import SIZES, Lab

_BOT = "rules-of-thumb"
# By the bot's parameter, in order.
_RULES = {
    "doubles": "Play a double if you can",
    "ends": "Keep a tile for as many ends as you can",
    "scarce": "Cover a suit with many unseen tiles, and show one with few",
}
_LIST = "\n".join(f"{number}. {rule}." for number, rule in enumerate(_RULES.values(), 1))
_HANDS = 9_000_000
_METHOD = f"""\
Go down the list until one move is left. If several are still equal, play the heaviest tile.

{_LIST}

Count the ends as they will be after your move. For the last rule, take the unseen tiles of the suit covered,
less those of the suit shown; a tile is *unseen* if it is neither on the table nor in your hand. The built-in
bot `{_BOT}` plays so.

The rules were picked from sixteen simple counts, by trials against `heavy-first` and `textbook` at four and
six players, on other deals than these. Each bot takes every seat in turn against a table of `heavy-first`,
in single hands of the standard game. An edge is over `heavy-first` on the same deals.
[The league](../league/README.md) has the other fields."""


def study(lab: Lab) -> Page:
    alone = {rule: _without(*(other for other in _RULES if other != rule)) for rule in _RULES}
    bots = ["heavy-first", "textbook", "tuned", _BOT, *alone.values(), *map(_without, _RULES)]
    runs = {
        size: lab.run(f"players-{size}", bots, field="heavy-first", players=size, hands=_HANDS)
        for size in lab.some(SIZES)
    }

    def gaps(a: str, b: str = "heavy-first") -> dict[int, Effect]:
        return {size: gap(run, a, b) for size, run in runs.items()}

    shares = {size: share_of_gap(run, _BOT, "tuned", "heavy-first") for size, run in runs.items()}
    edges = {bot: gaps(bot) for bot in ("tuned", _BOT, "textbook")}
    needed = {rule: gaps(_BOT, _without(rule)) for rule in _RULES}
    findings = [
        claim(
            "Do the three rules recover most of the edge of `tuned` over `heavy-first`?",
            {size: share - Effect(50) for size, share in shares.items()},
            "% of that edge",
            shown=shares,
        ),
        claim("Do they beat the five tips together?", gaps(_BOT, "textbook")),
        *(claim(f"*{_RULES[rule]}*: does it add to the other two?", needed[rule]) for rule in _RULES),
    ]
    body = [
        _METHOD,
        "## Together",
        exhibits.by_size(edges, "Edge over heavy-first", "Points of win rate gained"),
        exhibits.table({**edges, "Share of tuned's edge, %": shares}, signed=False),
        "## Each rule alone",
        "Points of win rate over `heavy-first`.",
        exhibits.table({rule: gaps(bot) for rule, bot in alone.items()}),
        "## Each rule beside the others",
        "Points of win rate lost when it is taken out.",
        exhibits.table(needed),
    ]
    return Page("Better tips", findings, body)


def _without(*rules: str) -> str:
    return f"{_BOT}({', '.join(f'{rule}=0' for rule in rules)})"
