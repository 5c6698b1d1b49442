"""The three rules of `rules-of-thumb`, together and one by one."""

from experiments.studies import exhibits
from experiments.studies.effects import Effect, gap, share_of_gap
from experiments.studies.findings import Page, claim, claim_of_most
from experiments.studies.lab import MAIN_SIZES, Lab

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
[The shortest rules](../club-player/README.md) has these rules at a table of `expert`, beside their
successors."""


def study(lab: Lab) -> Page:
    alone = {rule: _without(*(other for other in _RULES if other != rule)) for rule in _RULES}
    bots = ["heavy-first", "textbook", "expert", _BOT, *alone.values(), *map(_without, _RULES)]
    runs = {
        size: lab.run(f"players-{size}", bots, field="heavy-first", players=size, hands=_HANDS)
        for size in lab.some(MAIN_SIZES)
    }

    def gaps(a: str, b: str = "heavy-first") -> dict[int, Effect]:
        return {size: gap(run, a, b) for size, run in runs.items()}

    shares = {size: share_of_gap(run, _BOT, "expert", "heavy-first") for size, run in runs.items()}
    edges = {bot: gaps(bot) for bot in ("expert", _BOT, "textbook")}
    needed = {rule: gaps(_BOT, _without(rule)) for rule in _RULES}
    findings = [
        claim_of_most("Do the three rules recover most of the edge of `expert`?", shares, "% of that edge"),
        claim("Do they beat the five tips together?", gaps(_BOT, "textbook")),
        *(claim(f"*{_RULES[rule]}*: does it add to the other two?", needed[rule]) for rule in _RULES),
    ]
    body = [
        _METHOD,
        "## Together",
        exhibits.by_size(edges, "Edge over heavy-first", "Percentage points"),
        exhibits.table({**edges, "Share of expert's edge, %": shares}, signed=False),
        "## Each rule alone",
        "Percentage points won beyond `heavy-first`:",
        exhibits.table({rule: gaps(bot) for rule, bot in alone.items()}),
        "## Each rule beside the others",
        "Percentage points won beyond the same list without that rule:",
        exhibits.table(needed),
    ]
    return Page("Three rules of thumb", f"The three rules of `{_BOT}`, at a naive table", findings, body)


def _without(*rules: str) -> str:
    return f"{_BOT}({', '.join(f'{rule}=0' for rule in rules)})"
