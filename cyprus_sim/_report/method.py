"""How each kind of run finds its figures, for a reader who has no other page."""

from cyprus_sim._document.figures import Summary

SWEEP = (
    "Each point is a tournament, and all start from the same seed. What is said of one point makes no "
    "allowance for the number of points. Two points are told apart only if their intervals, widened for the "
    "number of pairs, do not overlap."
)
COMPARISON = (
    "A and B each take every seat in turn against the field, on the same deals, until one is shown to be "
    "better, or the two to be within the margin. The interval is a confidence sequence (Waudby-Smith and "
    "others, arXiv 2103.06476): it holds at all checkpoints at once, 95% of the time. Stopping at the first "
    "clear sign tends to overstate the gap; the interval allows for that, and the mean does not. The verdict "
    "holds for this field and these rules."
)
WHY = (
    "To explain the gap, B is asked at each of A's turns. Where they differ, both moves are played on by B, "
    "and the gain is the difference of the outcomes. Each gain's interval holds by itself. A kind describes "
    "moves, and is no proof of a cause."
)
TUNING = (
    "The search is CMA-ES. In each generation, the candidates take every seat in turn against the field, on "
    "fresh deals that they share. The result is the average of the later generations' centres, as the best "
    "candidate seen is mostly the luckiest. Start and result then play the same held-out deals, and the "
    "finding rests on those alone. The gain holds for this field and these rules."
)

_SEATINGS = (
    "Each deal is played in several seatings, so that the luck of the deal cancels out, and the deal is the "
    "unit of every error. A shared win is split. Par is the win rate among equals."
)
_PAIRS = (
    "Bots are told apart by their differences on the same deals, with intervals widened so that those of all "
    "pairs hold together 95% of the time (Bonferroni). A tie means that the run cannot tell two bots apart, "
    "not that they are equal."
)
_LEAGUE = "A bot's win rate in a league is its mean over the tables of all the other bots."


def of_tournament(summary: Summary) -> list[str]:
    pairs = [_PAIRS] * (len(summary["bots"]) > 1) + [_LEAGUE] * (summary["format"] == "league")
    return [_SEATINGS, *([" ".join(pairs)] if pairs else [])]
