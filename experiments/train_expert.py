"""Makes the built-in bot `expert`, by self-play alone and from fixed seeds.

python -m experiments.train_expert networks                # about 100 minutes of one core
python -m experiments.train_expert networks --only small   # one stage, so that two can run side by side
python -m experiments.train_expert trial --quick           # the same steps on a tiny budget

Each stage leaves its network in the folder, and is not run again. With all there, the folder gets
expert.npz, to copy into strategies/. Another processor rounds otherwise, and trains a bot just as good.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cyprus_sim import Rules
from cyprus_sim._base.progress import Progress
from cyprus_sim._bots.network.bot import NetworkBot, read_network_bot
from cyprus_sim._bots.network.network import Network
from cyprus_sim._stats.objective import WINS
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._training.course import MOST_GAMES, Course, Pupil
from cyprus_sim._training.practice import Lesson
from cyprus_sim._training.real_layers import fresh_network

DESCRIPTION = "Neural networks that taught themselves by self-play, for every table size and preset."
BATCHES = 16  # in a generation
LARGE_TABLES = range(5, 11)
TEAM_TABLES = (6, 8, 10)


class Stage(NamedTuple):
    name: str
    start: str | tuple[int, ...]  # the stage whose network it goes on from, or the hidden layers of a new one
    generations: int
    rate: float
    lessons: Sequence[Lesson]


def hands(preset: str, *sizes: int) -> list[Lesson]:
    return [Lesson(Rules(preset, players=size), False, WINS, MOST_GAMES) for size in sizes]


def matches(preset: str, *sizes: int) -> list[Lesson]:
    """A batch has about as many hands as one of single hands."""
    rules = [Rules(preset, players=size) for size in sizes]
    return [Lesson(table, True, WINS, MOST_GAMES // (8 if table.top_pip == 6 else 3)) for table in rules]


# A lesson that is listed twice is taken twice as often. Fives decide no hand, so they are learnt in matches.
STAGES = [
    Stage(
        "small",
        (96, 32),
        800,
        2.5e-3,
        11 * hands("standard", 4)
        + hands("blind", 4)
        + hands("sebastopol", 4)
        + hands("scoring", 4)
        + matches("standard", 4)
        + matches("scoring", 4),
    ),
    Stage(
        "large",
        (64, 32),
        420,
        2.5e-3,
        3 * hands("standard", *LARGE_TABLES)
        + hands("standard", 6, 6, 10, 10)
        + hands("blind", 6, 8, 10)
        + hands("double-nine", 4, 6)
        + matches("standard", 5, 6, 7, 9, 10),
    ),
    Stage(
        "team",
        "large",
        80,
        1.5e-3,
        4 * hands("team", *TEAM_TABLES) + matches("team", *TEAM_TABLES) + matches("team+scoring", 6),
    ),
    Stage(
        "scoring",
        "large",
        60,
        8e-4,
        hands("scoring", *LARGE_TABLES, 6, 10) + matches("scoring", *LARGE_TABLES, 6, 10),
    ),
    Stage("star", "large", 70, 1.2e-3, 2 * hands("star", 4, *LARGE_TABLES) + matches("star", 5, 8)),
    Stage("block", "small", 60, 1.5e-3, 5 * hands("block", 2, 3, 4) + matches("block", 4)),
]


def train(stage: Stage, start: Network, runner: Runner, is_quick: bool) -> Network:
    seed = STAGES.index(stage)
    lessons = [stage.lessons[place] for place in np.random.default_rng(seed).permutation(len(stage.lessons))]
    if is_quick:
        lessons = [lesson._replace(games=8) for lesson in lessons]
    course = Course(lessons, 1 if is_quick else stage.generations, BATCHES, stage.rate, seed)
    rules = lessons[0].rules
    pupil = Pupil(course, start, [NetworkBot(stage.name, {rules: start})._entrant(rules)])
    with Progress(course.generations, "generations") as bar:
        while pupil.generation < course.generations:
            pupil.study(runner, lambda games: None)
            bar.advance(1, stage.name)
    return pupil.network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", choices=[stage.name for stage in STAGES])
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    given.folder.mkdir(exist_ok=True)
    files = {stage.name: given.folder / f"{stage.name}.npz" for stage in STAGES}

    with Runner(given.workers) as runner:
        for stage in STAGES:
            if files[stage.name].exists() or stage.name not in (given.only or files):
                continue
            if isinstance(stage.start, str):
                start = read_network_bot(files[stage.start])._network
            else:
                start = fresh_network(stage.start, 0)
            network = train(stage, start, runner, given.quick)
            bot = NetworkBot(stage.name, {lesson.rules: network for lesson in stage.lessons})
            files[stage.name].write_bytes(bot._content())

    if all(file.exists() for file in files.values()):
        networks: dict[Rules, Network] = {}
        for file in files.values():
            networks |= read_network_bot(file)._networks
        (given.folder / "expert.npz").write_bytes(NetworkBot("expert", networks, DESCRIPTION)._content())


if __name__ == "__main__":
    main()
