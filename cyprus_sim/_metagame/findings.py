"""What a metagame shows, in words. They claim nothing that the intervals leave open."""

import itertools
from collections.abc import Iterator

from cyprus_sim._base.words import listed, plural
from cyprus_sim._chapters.reportable import some_of
from cyprus_sim._document.figures import Summary, games, number
from cyprus_sim._stats.estimates import ALPHA
from cyprus_sim._stats.objective import PERCENT

_MOST_TOLD = 3  # equilibria


def finding(summary: Summary) -> str:
    if not has_intervals(summary):
        deals = plural(summary["deals"], "deal")
        return f"Too small to tell: with {deals}, some payoffs have no interval. Play more {games(summary)}."
    return " ".join([*_of_equilibria(summary), *_of_near_misses(summary), _of_cycles(summary)]).strip()


def has_intervals(summary: Summary) -> bool:
    return all(payoff["se"] is not None for mix in summary["mixes"] for payoff in mix["payoffs"] if payoff)


def population(summary: Summary, equilibrium: Summary) -> str:
    """Such as "tuned alone", or "60.0% tuned and 40.0% textbook"."""
    shares = _present(summary, equilibrium)
    if len(shares) == 1:
        return f"{next(iter(shares))} alone"
    return listed([f"{number(share, 1, PERCENT)}% {bot}" for bot, share in shares.items()], "and")


def cycle_text(cycle: Summary) -> str:
    steps = itertools.pairwise([*cycle["bots"], cycle["bots"][0]])
    text = listed([f"{invader} invades {resident}" for invader, resident in steps], "and")
    return text if cycle["is_one_way"] else f"{text}, though some may invade both ways"


def _present(summary: Summary, equilibrium: Summary) -> dict[str, float]:
    shares = zip(summary["bots"], equilibrium["shares"], strict=True)
    return {bot: share["mean"] for bot, share in shares if share["mean"]}


def _verdicts_at(summary: Summary, resident: str) -> dict[str, str]:
    return {row["invader"]: row["verdict"] for row in summary["invasions"] if row["resident"] == resident}


def _of_equilibria(summary: Summary) -> Iterator[str]:
    found = sorted(summary["equilibria"], key=lambda row: (-row["stable_survival"], -row["survival"]))
    if not found:
        yield "The search found no isolated equilibrium."
    for equilibrium in found[:_MOST_TOLD]:
        is_pure = len(_present(summary, equilibrium)) == 1
        yield _of_pure(summary, equilibrium) if is_pure else _of_mixed(summary, equilibrium)
    if len(found) > _MOST_TOLD:
        yield f"The table of equilibria has {len(found) - _MOST_TOLD} more."


def _of_pure(summary: Summary, equilibrium: Summary) -> str:
    (bot,) = _present(summary, equilibrium)
    unsettled = [other for other, verdict in _verdicts_at(summary, bot).items() if verdict != "repelled"]
    if unsettled:
        doubt = f"this run cannot tell whether {some_of(unsettled, 'or')} invades it"
        return f"A table of {bot} may be an equilibrium: {doubt}."
    reason = f"a {_side(summary)} that changes to another of these bots does worse"
    return f"A table of {bot} is a stable equilibrium: {reason}."


def _of_mixed(summary: Summary, equilibrium: Summary) -> str:
    start = f"A population of about {population(summary, equilibrium)}"
    survival, stable = equilibrium["survival"], equilibrium["stable_survival"]
    if survival < 1 - ALPHA:
        return f"{start} may be an equilibrium: it survives {number(survival, 1, PERCENT)}% of resamples."
    if equilibrium["stability"] == "neutral":
        return f"{start} is a neutral equilibrium."
    if equilibrium["stability"] == "stable" and stable >= 1 - ALPHA:
        return f"{start} is a stable equilibrium."
    if equilibrium["stability"] == "unstable" and survival - stable >= 1 - ALPHA:
        return f"{start} is an unstable equilibrium."
    return f"{start} is an equilibrium, whose stability is unsettled."


def _of_near_misses(summary: Summary) -> Iterator[str]:
    """Tables of one bot that are no equilibrium of the estimates, but may be one of the true payoffs."""
    supports = [list(_present(summary, equilibrium)) for equilibrium in summary["equilibria"]]
    others = [bot for bot in summary["bots"] if [bot] not in supports]
    if uninvaded := [bot for bot in others if "invades" not in _verdicts_at(summary, bot).values()]:
        yield f"A table of {some_of(uninvaded, 'or')} is not ruled out, as no bot is shown to invade it."


def _of_cycles(summary: Summary) -> str:
    cycles = summary["cycles"]
    if not cycles:
        return "No cycle is shown." if len(summary["bots"]) > 2 else ""
    start = "There is a cycle" if len(cycles) == 1 else "There are cycles, such as"
    return f"{start}: {cycle_text(cycles[0])}."


def _side(summary: Summary) -> str:
    return "pair" if summary["rules"]["teams"] else "player"
