"""From the hands' rows to each player's totals."""

from collections.abc import Sequence

from cyprus_sim._review.reviewer import Row, with_remainder
from cyprus_sim._review.settings import Settings
from cyprus_sim._review.tally import total

TERMS = ("luck", "own_tiles", "hidden_tiles", "draws", "own_moves", "others_moves")  # that have intervals


def summarise(hands: Sequence[Row], settings: Settings) -> Row:
    """Players are told apart by name, in any letter case, and are listed as they first appear."""
    accounts: dict[str, list[Row]] = {}
    for hand in hands:
        for row in hand["players"]:
            accounts.setdefault(row["player"].casefold(), []).append(row)
    choices: dict[str, list[Row]] = {player: [] for player in accounts}
    for number, hand in enumerate(hands):
        for move in hand["moves"]:
            choices[move["player"].casefold()].append({"hand": number, **move})
    return {
        "objective": settings.objective.name,
        "fewer_is_better": settings.objective.fewer_is_better,
        "samples": settings.samples,
        "rollout": settings.rollout.name,
        "opponents": settings.opponents.name,
        "reading": settings.reading,
        "seed": settings.seed,
        "players": [_player_row(accounts[player], choices[player]) for player in accounts],
        "hands": list(hands),
    }


def _player_row(accounts: Sequence[Row], choices: Sequence[Row]) -> Row:
    """Its figures are means for a hand."""
    slips = [move for move in choices if move["is_slip"]]
    return {
        "player": accounts[0]["player"],
        "hands": len(accounts),
        "choices": len(choices),
        "cost": total((move["cost"] for move in choices), times=1 / len(accounts)),
        "slips": sorted(slips, key=lambda move: -move["cost"]["mean"]),
        "account": _mean_account(accounts),
    }


def _mean_account(accounts: Sequence[Row]) -> Row:
    """Over the hands whose results are known, so that it adds up; or over all, if none is."""
    ended = [account for account in accounts if account["result"] is not None]
    counted = ended or accounts
    mean: Row = {
        "hands": len(counted),
        "result": sum(account["result"] for account in ended) / len(ended) if ended else None,
        "par": sum(account["par"] for account in counted) / len(counted),
    }
    for term in TERMS:
        known = [account[term] for account in counted if account[term] is not None]
        mean[term] = total(known, times=1 / len(counted)) if known else None
    return with_remainder(mean)
