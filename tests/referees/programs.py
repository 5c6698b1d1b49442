"""The outside programs, behind one face. All play the `block` preset, but each scores it in its own way.

A tile is `(low, high)`. A move is a tile and the suit that it covers, or `None` for a lead.
`points()` gives each seat's points as our rules would have them, or `None` where the two rules differ.
"""

import importlib
from itertools import combinations_with_replacement

import dominoes
import pyspiel

TILES = list(combinations_with_replacement(range(7), 2))


class Dominoes:
    name, players = "dominoes", 4
    openers = range(4)

    def __init__(self, held, opener):
        hands = [dominoes.Hand(dominoes.Domino(*tile) for tile in tiles) for tiles in held]
        leads = tuple((tile, True) for tile in hands[opener])
        self.game = dominoes.Game(dominoes.Board(), hands, [], opener, leads, opener, None)

    def turn(self):
        return self.game.turn if self.game.result is None else None

    def held(self):
        return [sorted(map(tuple, hand)) for hand in self.game.hands]

    def moves(self):
        return [((tuple(tile), self._end(left)), (tile, left)) for tile, left in self.game.valid_moves]

    def play(self, action):
        self.game.make_move(*action)

    def blocked(self):
        return not self.game.result.won

    def points(self):
        """Going out scores all other hands, as here. A block goes to the lower pair, and here to a player."""
        seat, went_out, points = self.game.result
        return [abs(points) * (each == seat) for each in range(4)] if went_out else None

    def _end(self, left):
        board = self.game.board
        if not board:
            return None
        return board.left_end() if left else board.right_end()


class OpenSpiel:
    openers = range(1)

    def __init__(self, held, opener):
        # The games name an action only in text, so this reads their table of actions.
        self.actions = importlib.import_module(
            f"open_spiel.python.games.{self.name.removeprefix('python_')}"
        )._ACTIONS
        self.state = pyspiel.load_game(self.name).new_initial_state()
        for tile in self.dealing_order(held):
            self.state.apply_action(TILES.index(tile))

    def turn(self):
        return None if self.state.is_terminal() else self.state.current_player()

    def held(self):
        return [sorted((int(low), int(high)) for low, high in hand) for hand in self.state.hands]

    def moves(self):
        return [(self._move(self.actions[number]), number) for number in self.state.legal_actions()]

    def play(self, action):
        self.state.apply_action(action)

    def blocked(self):
        return all(self.state.hands)

    @staticmethod
    def _move(action):
        return tuple(map(int, action.tile)), None if action.edge is None else int(action.edge)


class BlockDominoes(OpenSpiel):
    name, players = "python_block_dominoes", 2

    @staticmethod
    def dealing_order(held):
        return [tile for tiles in held for tile in tiles]

    def points(self):
        """The lower total scores the higher, which the loser also pays; here nobody pays.

        Going out against a lone 0-0 is a draw there and a win here, but for no points in both.
        """
        return [max(0, int(points)) for points in self.state.returns()]


class TeamDominoes(OpenSpiel):
    name, players = "python_team_dominoes", 4

    @staticmethod
    def dealing_order(held):
        return [tile for one_each in zip(*held, strict=True) for tile in one_each]

    def points(self):
        """The lower pair scores the other pair's total, whoever goes out.

        That is our rule only where the partner of the seat that goes out holds just the 0-0.
        """
        held = self.held()
        if all(held) or held[held.index([]) - 2] != [(0, 0)]:
            return None
        return [int(points) * (not tiles) for points, tiles in zip(self.state.returns(), held, strict=True)]


PROGRAMS = (Dominoes, BlockDominoes, TeamDominoes)
