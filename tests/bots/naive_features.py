"""Every feature again, slowly, from a `Game` and on plain lists."""

from cyprus_sim import Suits


def naive_features(game, move):
    rules, seat, view = game.rules, game.turn, game.view()
    hands = [[(tile.low, tile.high) for tile in tiles] for tiles in game.held]
    others = [(seat + steps) % rules.players for steps in range(1, rules.players)]
    partner = (seat + rules.players // 2) % rules.players if rules.teams else None
    rivals = [other for other in others if other != partner]
    plays = [event for event in game.history if event.is_play]

    covers, exposes, pips = move.covers, move.exposes, move.covers + move.exposes
    kept = [tile for tile in hands[seat] if sorted(tile) != sorted((covers, exposes))]
    unseen = [tile for other in others for tile in hands[other]]
    unseen += [(tile.low, tile.high) for tile in game.boneyard]
    ends = list(view.ends) if plays else [covers] * rules.arms
    ends.remove(covers)
    ends.append(exposes)
    open_suits = {covers} if rules.arms_first and len(plays) < rules.arms else set(ends)
    in_cross = rules.arms_first and len(plays) <= rules.arms
    open_ends_before = [end for end in view.ends if not in_cross or end == view.spinner]

    def having(tiles, *suits):
        return [tile for tile in tiles if tile[0] in suits or tile[1] in suits]

    def chance(other):
        return view.seats[other].chance_to_match(Suits(sum(1 << suit for suit in open_suits)))

    def scoring(tiles):
        ways = [way for tile in tiles for way in {tile, tile[::-1]} if way[0] in open_suits and way[1] == 5]
        return len(ways) + ways.count((5, 5)) if rules.fives == "single-end" else 0

    kept_suits = {suit for tile in kept for suit in tile}
    matched = [end for end in ends if end in kept_suits]
    fitting, unseen_fitting = having(kept, *open_suits), len(having(unseen, *open_suits))
    leader = min(rivals, key=lambda rival: len(hands[rival]))
    fewest = len(hands[leader])
    lead = game.scores[seat] - max(game.scores[rival] for rival in rivals)
    if rules.tally == "penalty":
        lead = min(game.scores[rival] for rival in rivals) - game.scores[seat]
    mean_pips = sum(map(sum, unseen)) / len(unseen)
    lacked = list(view.seats[partner].lacks) if rules.teams else []
    shown = {suit for play in plays if play.seat == partner for suit in (play.covers, play.exposes)}
    second = (seat + 2) % rules.players

    all_gone = 1
    for end in matched:
        plays_here = len(others) * len(having(unseen, end)) / (1 + len(having(unseen, *ends)))
        plays_here /= ends.count(end)
        all_gone *= 1 - 1 / (1 + plays_here + plays_here**2 / 2)

    return {
        "pips": pips,
        "end_tracking": sum(1 - len(having(unseen, end)) / 12 for end in matched),
        "draw_counting": 1 - chance(others[0]) + (1 - chance(second)) / 2 + bool(fitting) / 2,
        "keep_arm": not (covers in kept_suits and covers not in ends),
        "least_flexible": len([end for end in open_ends_before if end in (covers, exposes)]) == 1,
        "is_double": covers == exposes,
        "scarce_double": 1 / (1 + len(having(unseen, covers))) if covers == exposes else 0,
        "waiting_doubles": len([a for a, b in kept if a == b and a not in ends]),
        "suits_held": len(kept_suits),
        "suit_supply": len(having(unseen, *kept_suits)) / len(unseen),
        "stranded_tiles": len([t for t in kept if not having([t], *ends) and not having(unseen, *t)]),
        "ends_matched": len(matched),
        "late_ends_matched": len(matched) if len(kept) <= 2 else 0,
        "held_fitting": len(fitting),
        "can_follow": bool(fitting),
        "follow_chance": 1 - all_gone,
        "late_follow_chance": (1 - all_gone) / len(kept) if kept else 0,
        "last_tiles_chain": bool(len(kept) == 2 and set(kept[0]) & set(kept[1]) and matched),
        "held_exposed": len(having(kept, exposes)),
        "held_covered": len(having(kept, covers)),
        "held_led": 0 if plays else len(fitting),
        "controls_exposed": bool(having(kept, exposes) and not having(unseen, exposes)),
        "unseen_exposed": len(having(unseen, exposes)),
        "unseen_covered": len(having(unseen, covers)),
        "unseen_fitting": unseen_fitting,
        "next_can_match": chance(others[0]),
        "second_can_match": chance(others[1]) if others[1:] else 0,
        "third_can_match": chance(others[2]) if others[2:] else 0,
        "next_threat": chance(others[0]) / len(hands[others[0]]),
        "leader_threat": chance(leader) / fewest,
        "pips_under_threat": pips / fewest,
        "block_edge": (fewest * mean_pips - sum(map(sum, kept))) / (1 + unseen_fitting),
        "pips_when_ahead": pips * sorted([-1, lead / 100, 1])[1],
        "fives": view.fives_for(move),
        "fives_set_up": scoring(kept),
        "fives_offered": scoring(unseen),
        "partner_can_match": chance(partner) if rules.teams else 0,
        "partner_shown": len([end for end in ends if end in shown and end not in lacked]),
        "partner_lacks": len([end for end in ends if end in lacked]),
    }
