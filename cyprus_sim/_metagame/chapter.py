"""A metagame in a report."""

from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.cast import Cast
from cyprus_sim._chapters.command_lines import command_line, run_flags
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._document.figures import Summary
from cyprus_sim._game.rules import Rules
from cyprus_sim._metagame import display
from cyprus_sim._metagame.brief import brief
from cyprus_sim._stats.design import Design
from cyprus_sim._tournament.chapter import bots_in_title

_METHOD = (
    "A mix says how many seats each bot has; in a team game, how many pairs. Each deal is played in every "
    "mix, with the order round the table shuffled, and each bot holds each hand equally often. The deal is "
    "the unit of every error, and each payoff's interval holds by itself.",
    "A bot invades another if it earns more, alone at that one's table, than that one earns among its own. "
    "The intervals of all invasions hold together 95% of the time (Bonferroni), and a cycle is claimed only "
    "if each of its invasions is shown.",
    "In a symmetric equilibrium every player draws a bot with the same chances, and none gains by choosing "
    "otherwise. Those of one or two bots are all found; those of more are searched for from many starts. "
    "Under replicator dynamics, a bot's share grows at the rate by which its payoff exceeds the mean, and an "
    "equilibrium is stable if they lead back to it. Resamples are drawn from the normal distribution of the "
    "estimated payoffs. All of this holds among these bots and under these rules.",
)


def chapter(summary: Summary, design: Design, cast: Cast, bots: BotArguments) -> Chapter:
    entrants = cast.arguments(design, bots)
    return Chapter(
        f"Metagame of {bots_in_title(summary['bots'])}",
        list(display.blocks(summary)),
        rules=[Rules(**summary["rules"])],
        method=_METHOD,
        commands=[
            command_line("metagame", *entrants, *run_flags(summary), "--objective", summary["objective"])
        ],
        version=cast.version,
        bots=cast.described(design),
        brief=brief(summary),
    )
