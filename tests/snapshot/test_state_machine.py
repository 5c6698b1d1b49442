"""Whatever was edited and run before, a run gives the tables that a fresh process gives."""

import json
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from tests.snapshot.helpers import python, write
from tests.tournament.helpers import figures, play

# Each number that a bot reads is its liking for one suit, so that a stale one changes its moves.
FROM_A_FILE = """
    import numpy as np
    import aid

    LOADED = np.load("loaded.npy")

    def compiled(view, move):
        return move.pips + ({in_code}, aid.in_helper(), LOADED[0], 0, 0, 0, 0)[move.exposes]

    class Batch:
        def __init__(self):
            self.made = np.load("made.npy")[0]

        def choose(self, views):
            from aid import in_helper
            liking = np.array([{in_code}, in_helper(), LOADED[0], self.made, 0, 0, 0])
            return views.best(views.actions.pips + liking[views.actions.exposes])
"""
OF_THE_CALLER = """
    import os
    import numpy as np

    LARGE, NUMBER = np.zeros(200_000), 0
    COLUMN = np.zeros((2, 2))[:, 0]

    def compiled(view, move):
        return move.pips + (LARGE[len(view.held)], COLUMN[1], 1.0 * NUMBER, 0.0, 0.0, 0.0, 0.0)[move.exposes]

    class Batch:
        variable = 0

        def __init__(self):
            self.read = np.load("made.npy")[0], float(os.environ["LIKING"])

        def choose(self, views):
            liking = np.array([LARGE[0], COLUMN[1], NUMBER, self.variable, *self.read, 0])
            return views.best(views.actions.pips + liking[views.actions.exposes])

    def set_up(numbers):
        global NUMBER
        LARGE[:], COLUMN[:], NUMBER = numbers["large"], numbers["column"], numbers["number"]
        Batch.variable, os.environ["LIKING"] = numbers["variable"], str(numbers["liking"])
"""
NUMBERS = ["in_code", "in_helper", "loaded", "made", "large", "column", "number", "variable", "liking"]
KINDS = ["mine.py:compiled", "mine.py:Batch", "compiled", "Batch"]
SETTINGS = {"field": "heavy-first", "hands": 400}

FRESH = f"""
    import json, sys
    import cyprus_sim as cy
    import caller

    caller.set_up(json.loads(sys.argv[1]))
    bots = [getattr(caller, kind, kind) for kind in json.loads(sys.argv[2])]
    print(json.dumps(cy.tournament(bots, seed=1, workers=1, progress=False, **{SETTINGS}).to_dict()))
"""


class Research(RuleBasedStateMachine):
    runs = []

    def __init__(self):
        super().__init__()
        self.scratch, self.start = tempfile.TemporaryDirectory(), Path.cwd()
        self.numbers, self.caller = dict.fromkeys(NUMBERS, 0), type(sys)("__main__")
        self.move_to("first")
        self.caller.__file__ = str(Path("caller.py").resolve())
        exec(compile(Path("caller.py").read_text(), self.caller.__file__, "exec"), vars(self.caller))
        self.caller.set_up(self.numbers)

    def teardown(self):
        os.chdir(self.start)
        self.scratch.cleanup()

    def save(self):
        write(Path("caller.py"), OF_THE_CALLER)
        write(Path("mine.py"), FROM_A_FILE.format(**self.numbers))
        write(Path("aid.py"), f"def in_helper(): return {self.numbers['in_helper']}")
        for name in ("loaded", "made"):
            np.save(f"{name}.npy", [self.numbers[name]])

    @rule(folder=st.sampled_from(["first", "second"]))
    def move_to(self, folder):
        Path(self.scratch.name, folder).mkdir(exist_ok=True)
        os.chdir(Path(self.scratch.name, folder))
        self.save()

    @rule(
        edited=st.sets(st.sampled_from(NUMBERS), min_size=2),
        kinds=st.lists(st.sampled_from(KINDS), min_size=1, unique=True),
        workers=st.sampled_from([2, 1]),
    )
    def edit_and_run(self, edited, kinds, workers):
        """An edit turns a number on or off, so earlier states come back."""
        self.numbers |= {name: 9 - self.numbers[name] for name in edited}
        self.save()
        self.caller.set_up(self.numbers)
        result = play([getattr(self.caller, kind, kind) for kind in kinds], workers=workers, **SETTINGS)
        variables = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        fresh = json.loads(python(Path.cwd(), FRESH, *map(json.dumps, (self.numbers, kinds)), env=variables))
        here = json.loads(json.dumps(figures(result)))
        assert here == {key: fresh[key] for key in here}
        self.runs += [(kind, workers) for kind in kinds]


@pytest.mark.slow
def test_a_run_gives_the_tables_of_a_fresh_process(monkeypatch):
    """`STATE_MACHINE_STEPS` makes it longer."""
    monkeypatch.setenv("LIKING", "0")
    chosen = settings(
        max_examples=2,
        stateful_step_count=int(os.environ.get("STATE_MACHINE_STEPS", 14)),
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(1)(Research), settings=chosen)
    assert set(Research.runs) == {(kind, workers) for kind in KINDS for workers in (1, 2)}
