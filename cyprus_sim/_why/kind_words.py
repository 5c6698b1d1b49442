"""The phases of a hand and the kinds of move, in a player's words."""

PHASES = ("lead", "cross", "middle", "endgame")
OTHER_KIND = "any other difference"

# By feature: what it means that it is higher for the move of bot {0} than for that of bot {1}.
# The plainest come first, because of two features that describe the same moves the earlier is named.
KINDS = {
    "is_double": "{0} plays a double and {1} does not",
    "fives": "{0} scores more at once",
    "suits_held": "{0} keeps more suits",
    "can_follow": "{0} keeps a tile that fits and {1} does not",
    "keep_arm": "{1} closes an arm that suits it and {0} does not",
    "least_flexible": "{0} plays a tile that fits only one end and {1} does not",
    "pips": "{0} plays the heavier tile",
    "held_led": "{0} leads a tile that more of its own fit",
    "ends_matched": "{0} can still match more ends",
    "held_fitting": "{0} keeps more tiles that fit",
    "held_exposed": "{0} exposes a suit that it holds more of",
    "held_covered": "{0} covers a suit that it holds more of",
    "unseen_exposed": "{1} exposes the scarcer suit",
    "unseen_covered": "{1} covers the scarcer suit",
    "unseen_fitting": "{0} leaves ends that more unseen tiles fit",
    "next_can_match": "{1} is likelier to leave the next player stuck",
    "partner_can_match": "{0} is likelier to leave its partner a fit",
    "partner_shown": "{0} leaves more ends of its partner's suits",
    "partner_lacks": "{0} leaves more ends that its partner lacks",
    "fives_set_up": "{0} keeps more tiles that could score",
    "fives_offered": "{0} offers the others more ways to score",
    "waiting_doubles": "{0} keeps more doubles that match no end",
    "stranded_tiles": "{0} keeps more tiles that nothing can match",
    "controls_exposed": "{0} exposes a suit that only it holds and {1} does not",
    "last_tiles_chain": "{0} keeps two last tiles that follow on and {1} does not",
    "leader_threat": "{1} is likelier to stop the rival with fewest tiles",
    "second_can_match": "{1} is likelier to leave the player after next stuck",
    "third_can_match": "{1} is likelier to leave the third player on stuck",
    "suit_supply": "{0} keeps suits that more unseen tiles have",
    "follow_chance": "{0} is likelier to have a fit at its next turn",
    "end_tracking": "{0} can still match more ends of scarce suits",
    "draw_counting": "{0} makes more of what the next players lack",
    "scarce_double": "{0} does more to shed a double of a scarce suit",
    "block_edge": "{0} stands better if the hand blocks",
    "late_ends_matched": "{0} matches more ends with its last tiles",
    "late_follow_chance": "{0} is likelier to place its last tiles",
    "next_threat": "{1} is likelier to stop a next player with few tiles",
    "pips_under_threat": "{0} sheds more pips before a rival goes out",
    "pips_when_ahead": "{0} sheds more pips when ahead in the match",
}


def kind_in_words(feature: str, higher: str) -> str:
    """`higher` is "a" or "b": the bot for whose move the feature is higher."""
    return KINDS[feature].format(*("AB" if higher == "a" else "BA"))
