"""Presets and options, resolved into a plain dict. Nothing is validated."""

# None stands for "by table size", except in `rounds`, where it means "play to the target".
STANDARD = {
    "players": None,
    "top_pip": None,
    "hand_size": None,
    "target": 100,
    "rounds": None,
    "arms": 4,
    "arms_first": True,
    "opening": "any-double",
    "draw": "until-playable",
    "reserve": 0,
    "spinner_pips": "opener",
    "block_points": "others",
    "block_tie": "share",
    "teams": False,
    "partner_pips": "count",
    "team_block": "lowest-player",
    "fives": "off",
    "double_again": False,
    "double_blank": 0,
    "tally": "winner",
}

PRESETS = {
    "standard": {},
    "double-nine": {"top_pip": 9, "hand_size": 5},
    "blind": {"opening": "first-double"},
    "team": {"teams": True},
    "scoring": {"fives": "single-end"},
    "star": {
        "top_pip": 9,
        "hand_size": {4: 9, 5: 8, 6: 7, 7: 7, 8: 6, 9: 6, 10: 5},
        "opening": "top-double",
        "arms": 8,
        "arms_first": True,
        "draw": "one",
        "reserve": 1,
        "spinner_pips": "zero",
    },
    "sebastopol": {
        "top_pip": 6,
        "players": 4,
        "hand_size": 7,
        "opening": "top-double",
        "arms": 4,
        "arms_first": True,
        "draw": "never",
        "block_points": "others-minus-own",
        "block_tie": "nobody",
        "target": 60,
        "spinner_pips": "zero",
    },
    "block": {
        "top_pip": 6,
        "hand_size": 7,
        "opening": "any-tile",
        "arms": 2,
        "arms_first": False,
        "draw": "never",
        "spinner_pips": "zero",
    },
}


def resolve(preset="standard", **options):
    """Return every option's value: the standard game, then the presets joined by "+", then `options`."""
    rules = dict(STANDARD)
    for name in preset.split("+"):
        rules.update(PRESETS[name])
    rules.update({name: value for name, value in options.items() if value is not None})
    if rules["rounds"] is not None:
        rules["target"] = None
    if rules["draw"] == 1:
        rules["draw"] = "one"

    if rules["players"] is not None:
        return at_table(rules, rules["players"])
    for players in range(4, 11):
        if table_is_allowed(at_table(rules, players)):
            return at_table(rules, players)
    raise ValueError("no table of 4 to 10 players suits these rules")


def at_table(rules, players):
    """Rule 1: fill in what depends on the size of the table."""
    rules = dict(rules, players=players)
    if rules["top_pip"] is None:
        rules["top_pip"] = 6 if players <= 4 else 9
    if rules["hand_size"] is None:
        rules["hand_size"] = 7 if players <= 6 else 5
    elif isinstance(rules["hand_size"], dict):
        rules["hand_size"] = rules["hand_size"][players]
    return rules


def table_is_allowed(rules):
    if rules["teams"] and rules["players"] not in (6, 8, 10):
        return False
    if rules["arms"] == 8 and rules["top_pip"] < 8:
        return False
    return rules["players"] * rules["hand_size"] <= len(full_set(rules["top_pip"]))


def full_set(top_pip):
    """Every tile of the set, as (low, high)."""
    return [(low, high) for high in range(top_pip + 1) for low in range(high + 1)]
