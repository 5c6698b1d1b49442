import subprocess
import sys
import textwrap

import cyprus_sim as cy
from tests.tournament.helpers import play

PATIENCE = 180  # seconds after which a process counts as hung


def rate(bot, hands=2000, **settings):
    return float(play([bot], field="heavy-first", hands=hands, **settings).win_rates["mean"][0])


def heavy(hands=2000):
    """The rate of a bot whose weight on pips is positive."""
    return rate("heavy-first", hands)


def light(hands=2000):
    return rate(cy.bot({"pips": -1}), hands)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text))
    return str(path)


def python(folder, script, *arguments, **keywords):
    """Runs a script in a process of its own, and gives what it printed."""
    command = [sys.executable, write(folder / "script.py", script), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE, **keywords)
    assert done.returncode == 0, done.stderr
    return done.stdout
