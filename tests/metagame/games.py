"""Games with known answers, and made-up runs of them."""

import numpy as np

import cyprus_sim as cy
from cyprus_sim._metagame.columns import Columns
from cyprus_sim._metagame.mixes import mixes
from cyprus_sim._metagame.playing import Played
from cyprus_sim._metagame.symmetric_game import SymmetricGame
from cyprus_sim._metagame.tally import Tally
from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.objective import POINTS

QUIET = {"seed": 1, "workers": 1, "progress": False}


def game_with(payoff, bots, sides):
    """`payoff(bot, rivals)` is given how many of the other sides have each bot."""
    rivals = mixes(bots, sides - 1)
    return SymmetricGame(
        np.array([[payoff(bot, mix) for mix in rivals] for bot in range(bots)], float), sides
    )


def matrix_game(matrix, sides=2):
    """Each side plays the matrix against every other, and gets the mean."""
    return game_with(lambda bot, rivals: np.dot(matrix[bot], rivals) / (sides - 1), len(matrix), sides)


def rock_paper_scissors(win=1, loss=1, sides=2):
    return matrix_game([[0, -loss, win], [win, 0, -loss], [-loss, win, 0]], sides)


def volunteers_dilemma(sides, cost):
    """The first bot volunteers. Everybody gets 1 if anybody does."""
    return game_with(lambda bot, rivals: 1 - cost if bot == 0 else rivals[0] > 0, 2, sides)


def made_up(game, deals, seed, noise=3.0, names="ABCDEFGH"):
    """A run of four players whose points per hand are 100 plus the game's payoffs, with correlated noise."""
    design = Design(cy.Rules(), seed, tuple(names[: game.bots]))
    columns = Columns.of(design, POINTS)
    random = np.random.default_rng(seed)
    trials = 1000
    rows = np.full((deals, columns.count - col.FIRST_BOT), trials)
    luck = random.normal(size=(deals, game.payoffs.size)) + random.normal(size=(deals, 1))
    rows[:, : game.payoffs.size] = np.rint(trials * (100 + game.payoffs.ravel() + noise * luck))
    totals = [deals] * col.FIRST_BOT
    return cy.Metagame(design, POINTS, Played(Tally.of_rows(totals, rows)))
