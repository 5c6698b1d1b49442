"""What a metagame shows, from its summary."""

from collections.abc import Iterator, Sequence

from cyprus_sim._document.blocks import Block, Facts, Finding, Note, Paragraph, Plot, Section, Table
from cyprus_sim._document.canvas import side, won
from cyprus_sim._document.figures import (
    MISSING,
    Figure,
    Summary,
    decimals,
    gap_interval,
    interval,
    number,
    with_margin,
)
from cyprus_sim._game.rules import Rules
from cyprus_sim._metagame import drawing, findings, frames
from cyprus_sim._metagame.sampling_error import RESAMPLES
from cyprus_sim._stats.objective import PERCENT, WINS, Objective, objective_of
from cyprus_sim._tournament.display import played_text

_MOST_UNFOLDED = 30  # mixes, in a notebook


def blocks(summary: Summary) -> Iterator[Block]:
    plot = Plot("metagame", lambda ax: drawing.metagame(ax, summary))
    cycles = [Paragraph(f"{findings.cycle_text(cycle)}.", "Cycle") for cycle in summary["cycles"]]
    yield _facts(summary)
    yield Section("Payoffs", [_payoffs(summary)], is_folded=len(summary["mixes"]) > _MOST_UNFOLDED)
    yield Section("Invasions", [_invasions(summary), *cycles])
    yield Section("Equilibria", list(_equilibria(summary)))
    yield Section("Dynamics", [plot, _dynamics(summary)])
    yield Finding(findings.finding(summary))


def _facts(summary: Summary) -> Facts:
    rules = Rules(**summary["rules"])
    pairs = ", with one bot for both partners" if rules.teams else ""
    played_in = f"all {len(summary['mixes'])} mixes of the bots, in shuffled orders{pairs}"
    played = played_text(summary, rules)
    return Facts({"Rules": str(rules), "Format": played_in, "Played": played, "Seed": str(summary["seed"])})


def _payoffs(summary: Summary) -> Table:
    objective = objective_of(summary)
    rows = [mix["payoffs"] for mix in summary["mixes"]]
    places = _places([payoff for row in rows for payoff in row if payoff], objective.scale)
    columns = [
        ([bot], [with_margin(payoff, objective.scale, places) if payoff else MISSING for payoff in payoffs])
        for bot, payoffs in zip(summary["bots"], zip(*rows, strict=True), strict=True)
    ]
    figure = objective.unit.capitalize()
    if objective == WINS:
        figure = f"{won(summary).capitalize()}, % (par {PERCENT * summary['par']:.4g})"
    title = f"{figure}, by each bot's {side(summary)}s"
    labels = [frames.mix_label(mix) for mix in summary["mixes"]]
    return Table("payoffs", title, f"{side(summary)}s", labels, columns, lambda: frames.payoffs(summary))


def _invasions(summary: Summary) -> Table:
    objective = objective_of(summary)
    rows = summary["invasions"]
    gains = [row["gain"] for row in rows]
    places = _places(gains, objective.scale)
    columns = [
        (["gain"], [number(gain["mean"], places, objective.scale, sign="+") for gain in gains]),
        (["joint 95%", "interval"], [gap_interval(gain, places, objective.scale) for gain in gains]),
        (["verdict"], [row["verdict"] for row in rows]),
    ]
    title = f"The gain of one {side(summary)} that changes its bot, in {_gain_unit(objective)}"
    labels = [f"{row['invader']} among {row['resident']}" for row in rows]
    return Table("invasions", title, "invader", labels, columns, lambda: frames.invasions(summary))


def _equilibria(summary: Summary) -> Iterator[Block]:
    if not summary["equilibria"]:
        return
    objective = objective_of(summary)
    rows = summary["equilibria"]
    places = 1 + _places([row["gain"] for row in summary["invasions"]], objective.scale)
    columns = [
        (["stability"], [row["stability"] for row in rows]),
        (["regret", "at most"], [number(row["regret_bound"], places, objective.scale) for row in rows]),
        (["survives,", "%"], [number(row["survival"], 1, PERCENT) for row in rows]),
        (["as stable,", "%"], [number(row["stable_survival"], 1, PERCENT) for row in rows]),
    ]
    labels = [findings.population(summary, row) for row in rows]
    title = "Symmetric equilibria of these payoffs"
    yield Table("equilibria", title, "population", labels, columns, lambda: frames.equilibria(summary))
    yield from _share_intervals(summary)
    yield Note(
        f"Regret is what one {side(summary)} can gain by changing its bot, in {_gain_unit(objective)}; "
        f"its bound has 95% confidence. Survival is among {RESAMPLES:,} resamples of the payoffs."
    )


def _share_intervals(summary: Summary) -> Iterator[Block]:
    for place, row in enumerate(summary["equilibria"], 1):
        shares = zip(summary["bots"], row["shares"], strict=True)
        if texts := [f"{bot} {interval(share, 1, PERCENT)}%" for bot, share in shares if share["se"]]:
            yield Paragraph(f"{'; '.join(texts)}.", f"95% intervals of the shares in row {place}")


def _dynamics(summary: Summary) -> Table:
    path = summary["dynamics"]
    moments = path[:: (len(path) - 1) // 4]
    columns = [
        ([f"{moment['time']:,.4g}"], [number(share, 1, PERCENT) for share in moment["shares"]])
        for moment in moments
    ]
    title = "Shares of a population under replicator dynamics, %, by time"
    return Table("dynamics", title, "bot", summary["bots"], columns, lambda: frames.dynamics(summary))


def _gain_unit(objective: Objective) -> str:
    return f"{objective.unit} saved" if objective.fewer_is_better else objective.unit


def _places(figures: Sequence[Figure], scale: float) -> int:
    return max(decimals(figures, scale), 1)
