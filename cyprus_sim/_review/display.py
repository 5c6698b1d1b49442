"""What a review shows, from its summary."""

from collections.abc import Iterator, Sequence

from cyprus_sim._base.words import plural
from cyprus_sim._document.blocks import (
    Appendix,
    Block,
    Facts,
    Finding,
    Intervals,
    Note,
    Paragraph,
    Section,
    Table,
)
from cyprus_sim._document.colors import GREY
from cyprus_sim._document.figures import MISSING, Figure, Summary, number, with_margin
from cyprus_sim._game.rules import Rules
from cyprus_sim._review import frames, wording
from cyprus_sim._review.wording import PLACES
from cyprus_sim._stats.objective import Objective

_WORST_SLIPS = 3  # of each player
_MOST_RULES_NAMED = 3


def blocks(summary: Summary) -> Iterator[Block]:
    objective = wording.objective_of(summary)
    yield _facts(summary)
    if any(hand["moves"] for hand in summary["hands"]):
        choices = _choices(summary, objective)
        is_short = len(summary["hands"]) == 1
        yield (
            Section("Each choice", [choices], is_folded=True)
            if is_short
            else Appendix("Each choice", [choices])
        )
    yield Section("What the moves cost", [_costs(summary, objective), *_worst_slips(summary, objective)])
    yield Section("Luck and skill", [_luck(summary, objective), *_account(summary, objective)])
    yield Finding(wording.finding(summary, objective))
    yield Note(" ".join(wording.notes(summary, objective)))


def rules_in(summary: Summary) -> list[Rules]:
    return list(dict.fromkeys(Rules(**hand["rules"]) for hand in summary["hands"]))


def _facts(summary: Summary) -> Facts:
    rules, hands = rules_in(summary), summary["hands"]
    unfinished = sum(not hand["is_over"] for hand in hands)
    count = plural(len(hands), "hand")
    if len(hands) == 1:
        count = hands[0]["record"] or count
    if unfinished:
        count += ", unfinished" if unfinished == len(hands) else f", {unfinished:,} of them unfinished"
    named = "; ".join(map(str, rules)) if len(rules) <= _MOST_RULES_NAMED else f"{len(rules)} different sets"
    return Facts({"Rules": named, "Review": count, "Seed": str(summary["seed"])})


def _choices(summary: Summary, objective: Objective) -> Table:
    labels, rows = [], []
    for number_of_hand, hand in enumerate(summary["hands"]):
        for move in hand["moves"]:
            where = wording.place(summary, number_of_hand)
            labels.append(f"{where}, {move['play']}" if where else str(move["play"]))
            rows.append(move)
    columns = [
        (["player"], [row["player"] for row in rows]),
        (["move"], [row["move"] for row in rows]),
        (["best"], ["" if row["best"] == row["move"] else row["best"] for row in rows]),
        (["cost"], ["" if row["best"] == row["move"] else _cell(row["cost"], objective) for row in rows]),
        ([""], [_verdict(row) for row in rows]),
    ]
    title = f"Each choice, and its cost in {wording.unit(objective)}"
    return Table("moves", title, "play", labels, columns, lambda: frames.moves(summary))


def _verdict(move: Summary) -> str:
    if move["best"] == move["move"]:
        return "best"
    return "slip" if move["is_slip"] else "too close"


def _costs(summary: Summary, objective: Objective) -> Table:
    rows = summary["players"]
    costs = [row["cost"] for row in rows]
    columns = [
        *_hands_column(summary, rows),
        (["choices"], [f"{row['choices']:,}" for row in rows]),
        (["slips"], [f"{len(row['slips']):,}" for row in rows]),
        (["cost"], [_cell(cost, objective) for cost in costs]),
    ]
    return Table(
        "costs",
        f"What the moves cost against the best, in {wording.unit_a_hand(summary, objective)}",
        "player",
        [row["player"] for row in rows],
        columns,
        lambda: frames.players(summary),
        Intervals("cost", costs, [GREY] * len(rows), [0.0] * len(rows)),
    )


def _worst_slips(summary: Summary, objective: Objective) -> Iterator[Block]:
    slips = [slip for row in summary["players"] for slip in row["slips"][:_WORST_SLIPS]]
    if slips:
        slips.sort(key=lambda slip: -slip["cost"]["mean"])
        told = [Paragraph(wording.slip(summary, slip), _cell(slip["cost"], objective)) for slip in slips]
        yield Paragraph(f"The worst slips, up to {_WORST_SLIPS} for each player, with what they cost:")
        yield from told


def _luck(summary: Summary, objective: Objective) -> Table:
    accounts = [row["account"] for row in summary["players"]]
    parts = {"own_tiles": "own tiles", "hidden_tiles": "hidden tiles", "draws": "draws", "luck": "in all"}
    columns = [
        ([heading], [_cell(account[part], objective, sign="+") for account in accounts])
        for part, heading in parts.items()
        if any(account[part] and account[part]["se"] for account in accounts) or part == "luck"
    ]
    lucks = [account["luck"] for account in accounts]
    return Table(
        "luck",
        f"Luck, in {wording.unit_a_hand(summary, objective)}",
        "player",
        [row["player"] for row in summary["players"]],
        [*_hands_column(summary, accounts), *columns],
        intervals=Intervals("luck", lucks, [GREY] * len(lucks), [0.0] * len(lucks)),
    )


def _account(summary: Summary, objective: Objective) -> Iterator[Table]:
    rows = [row for row in summary["players"] if row["account"]["result"] is not None]
    if not rows:
        return

    def cells(term: str, sign: str = "+") -> list[str]:
        values = [row["account"][term] for row in rows]
        means = [value["mean"] if isinstance(value, dict) else value for value in values]
        return [number(mean, PLACES, objective.scale, sign) for mean in means]

    columns = [
        (["par"], cells("par", sign="")),
        (["luck"], cells("luck")),
        (["own", "moves"], cells("own_moves")),
        (["others'", "moves"], cells("others_moves")),
        (["remainder"], cells("remainder")),
        (["result"], cells("result", sign="")),
    ]
    title = f"How the result adds up, in {wording.unit_a_hand(summary, objective)}"
    labels = [row["player"] for row in rows]
    yield Table("account", title, "player", labels, columns, lambda: frames.players(summary))


def _hands_column(summary: Summary, rows: Sequence[Summary]) -> list[tuple[list[str], list[str]]]:
    return [(["hands"], [f"{row['hands']:,}" for row in rows])] if len(summary["hands"]) > 1 else []


def _cell(figure: Figure | None, objective: Objective, sign: str = "") -> str:
    return MISSING if figure is None else with_margin(figure, objective.scale, PLACES, sign)
