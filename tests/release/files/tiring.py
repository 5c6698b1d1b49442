"""A bot that breaks a run off. It made the samples, so it may not change."""

import os


class Tiring:
    """Plays as heavy-first. If the environment has MOVES_LEFT, it fails after that many."""

    def choose(self, views):
        if "MOVES_LEFT" in os.environ:
            os.environ["MOVES_LEFT"] = str(int(os.environ["MOVES_LEFT"]) - len(views))
            if int(os.environ["MOVES_LEFT"]) < 0:
                raise RuntimeError("too tired")
        return views.legal.argmax(axis=1)
