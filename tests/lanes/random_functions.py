"""Random bots, compared in lanes and as plain Python: `python -m tests.lanes.random_functions COUNT SEED`.

The source has marks. The compiler gets it without them, and Python runs them as functions: `WRAP(...)` wraps
an int round at 64 bits, and `MODEST(...)` gives up on a float so large that compiled code may differ.
"""

import collections
import random
import re
import sys
import tempfile
from pathlib import Path

from cyprus_sim._native.lanes.values import NotInLanesError
from cyprus_sim._native.machine import signed
from tests.lanes import running

_HEAD = """import math
import numpy as np
SHORT = (3, -1, 4, 1, -5, 9, 2)
LONG = np.arange(40) ** 3 % 1009 - 300
WIDE = np.array([2**40, -7, 2**31, 255, -2**33])
GRID = np.arange(21).reshape(3, 7) * 11 % 17
WEIGHTS = np.array([0.5, -1.25, 3.0, 0.1, 7.5])
"""
_EDGES = [
    sign * 2**bits + step for bits in (7, 8, 15, 16, 31, 32, 62) for sign in (1, -1) for step in (-1, 0)
]

# In a form, <kind> stands for a random expression of that kind. Forms that may raise are few.
_LEAVES = {
    "int": """a; b; c; a; b; c; <small>; <small>; <edge>; move.pips; move.covers; move.exposes;
        len(view.held); view.held.pips; view.spinner; view.boneyard_size; len(view.history); view.seat;
        view.rules.players""",
    "float": "(1.0 * x); (1.0 * y); 0.5; -2.25; 0.1; (move.pips / 3); (view.held.pips * 0.1)",
    "bool": "p; p; move.is_double; (a < b); (move.pips > 6); (len(view.held) > 4); (view.seat == 1); True",
    "tiles": "view.held; view.held_after(move); view.unseen.doubles; view.played.suit(move.exposes)",
    "suits": "view.open; view.open_after(move); view.held.suits; view.seats[0].lacks",
}
_FORMS = {
    "int": """WRAP(<int> + <int>); WRAP(<int> - <int>); WRAP(<int> * <int>); WRAP(-<int>); (~<int>);
        WRAP(<int> + <bool>); (<bool> * <int>); (<int> & <int>); (<int> | <int>); (<int> ^ <int>);
        WRAP(<int> << (<int> & 63)); (<int> >> (<int> & 63)); WRAP(<int> << <count>); (<int> >> <count>);
        (<int> // <divisor>); (<int> % <divisor>); (<int> % (<int> | 1)); (<int> // (<int> | 2));
        (<int> % <int>); WRAP(<int> ** 2); WRAP(<int> ** (<int> & 3)); min(<int>, <int>);
        max(<int>, <int>, <int>); WRAP(abs(<int>)); int(MODEST(<float>)); round(MODEST(<float>));
        math.floor(MODEST(<float>)); math.ceil(MODEST(<float>)); int(<bool>); (<int> if <bool> else <int>);
        (<int> or <int>); (<int> and <int>); SHORT[<int> % 7]; SHORT[<int> % 16 - 8]; int(LONG[<int> % 40]);
        int(WIDE[<int> % 10 - 5]); int(GRID[<int> % 3, <int> % 7]); (<int>, <int>, <int>)[<int> % 3];
        len(<tiles>); <tiles>.pips; len(<suits>); view.ends.count(<int>); view.seats[<int> % 9].size;
        view.moves[<int> % len(view.moves)].pips; view.history[<int> % 3 - 1].seat; view.fives_for(move);
        sum(t.low for t in <tiles> if t.pips > <int>); WRAP(sum(s * <int> for s in <suits>));
        max((t.high ^ <int> for t in <tiles>), default=<small>); min(t.pips for t in <tiles>);
        max(view.moves, key=lambda m: (m.is_double, m.exposes ^ <int>)).covers;
        divmod(<int>, <divisor>)[1]; <call>; <call>; <call>; <call>""",
    "float": """MODEST(<float> + <float>); MODEST(<float> - <int>); MODEST(<float> * <float>); (-<float>);
        MODEST(<float> / (abs(<float>) + 0.5)); MODEST(<float> / <int>); float(<int>); (<float> * <bool>);
        min(<float>, <float>); max(<float>, <float>); abs(<float>); math.sqrt(abs(<float>));
        math.tanh(<float>); math.sin(<float>); math.log(abs(<float>) + 1); math.exp(min(<float>, 3.0));
        (<float> if <bool> else <float>); float(WEIGHTS[<int> % 5]); view.random(); view.random();
        (<float> % <divisor>); (<float> // -0.75); view.seats[2].chance_to_match(<suits>)""",
    "bool": """(<int> <test> <int>); (<int> <test> <int>); (<float> <test> <float>); (not <bool>);
        (not <int>);
        (<int> <test> <int> <test> <int>); (<bool> and <bool>); (<bool> or <bool>); (<bool> ^ <bool>);
        (<int> % 3 == 0); (<int> in <suits>); (<int> not in SHORT); bool(<tiles>); (move.tile in <tiles>);
        ((<int> % 2, <int>) <test> (<int> % 2, <int>));
        any(t.has(<int>) for t in <tiles>); all(s > <int> for s in <suits>);
        (view.last_play(<int> % 3).kind == "play")""",
    "tiles": """<tiles>.suit(<int> % 8); (<tiles> - <tiles>); <tiles>.matching(<suits>);
        (<tiles> if <bool> else <tiles>)""",
    "suits": "<tiles>.suits; (<suits> | <suits>); (<suits> & <suits>)",
}
_WORDS = {
    "small": [f"({number})" for number in range(-3, 10)],
    "edge": [f"({number})" for number in _EDGES],
    "count": ["1", "3", "7", "8", "15", "16", "31", "33"],
    "divisor": ["2", "3", "7", "8", "-2", "-5", "1000", "(2**33)", "(2**33 + 1)"],
    "test": ["<", "<=", ">", ">=", "==", "!="],
    "name": ["a", "b", "c"],
}
_ASSIGNMENTS = """<name> = <int>; <name> = <int>; a = WRAP(a * 31 + <int>); b = WRAP(b - <int>); c ^= <int>;
    <name> = <small>; x = <float>; y = <float>; x = <int>; y += <float>; p = <bool>; a, b = b, <int>"""
# A loop's head, and an int that it gives.
_LOOPS = [
    ("for {0} in range(<int> % 5)", "{0}"),
    ("for {0} in range(<int> % 7, <int> % 4 - 2, -2)", "{0}"),
    ("for {0} in range(view.rules.players)", "{0}"),
    ("for {0} in range(2)", "{0}"),
    ("for {0} in range(18)", "{0}"),
    ("for {0} in (<int>, <int>)", "{0}"),
    ("for {0} in view.ends", "{0}"),
    ("for {0} in <suits>", "{0}"),
    ("for {0} in <tiles>", "{0}.pips"),
    ("for {0} in view.seats", "{0}.size"),
    ("for {0} in view.moves", "{0}.exposes"),
    ("for {0} in view.history", "{0}.covers"),
    ("for {0} in LONG", "int({0})"),
    ("for {0}, {0}_tile in enumerate(view.held, <small>)", "({0} * {0}_tile.low)"),
    ("for {0}, {0}_seat in zip(<suits>, view.seats)", "({0} - {0}_seat.draws)"),
]
_CALLS = """{0}(view, move, <int>); {0}(view, move, <int>, c=<int>);
    {0}(view, view.heaviest_move, len(view.held));
    {0}(view, view.heaviest_move, b=<small>, a=view.held.pips)"""
_START = "p, x, y = move.covers > 2, 0, 1.5"


def _listed(forms):
    return [form.strip() for form in forms.split(";")]


class _Writer:
    def __init__(self, seed):
        self._chance = random.Random(seed)
        self._helpers, self._loop_ints, self._names = [], [], 0

    def module(self):
        lines = [_HEAD]
        for name in ("first", "second")[: self._chance.randrange(3)]:
            lines += [f"def {name}(view, move, a, b=2, *, c=-1):", *self._body("<int>", 1)]
            self._helpers.append(name)
        lines += ["def score(view, move):", "    a, b, c = move.pips, len(view.held), 0"]
        lines += self._body("(a ^ b ^ c) % 1000003 + p + 1.0 * x + y", 2)
        lines += ["def pick(view):", "    value = MODEST(score(view, view.heaviest_move))"]
        return "\n".join([*lines, "    return view.moves[int(value) % len(view.moves)]\n"])

    def _body(self, result, depth):
        self._result = result
        return _indented([_START, *self._block(depth, False, 3), self._fill(f"return {result}")])

    def _fill(self, form, depth=2):
        return re.sub(r"<([a-z]+)>", lambda found: self._expression(found[1], depth), form)

    def _expression(self, kind, depth):
        choice = self._chance.choice
        if kind in _WORDS:
            return choice(_WORDS[kind])
        if kind == "call":
            form = choice(_listed(_CALLS)).format(choice(self._helpers)) if self._helpers else "<int>"
            return self._fill(form, depth)
        if depth > 0 and self._chance.random() < 0.6:
            return self._fill(choice(_listed(_FORMS[kind])), depth - 1)
        return self._fill(choice(_listed(_LEAVES[kind]) + self._loop_ints * 5 * (kind == "int")))

    def _block(self, depth, in_loop, most=2):
        count = self._chance.randint(1, most)
        return [line for _ in range(count) for line in self._statement(depth, in_loop)]

    def _statement(self, depth, in_loop):
        if depth > 0 and self._chance.random() < 0.7:
            return self._chance.choice([self._if, self._if, self._for, self._for, self._while])(
                depth, in_loop
            )
        if self._chance.random() < (0.35 if in_loop else 0.1):
            exits = (
                [f"return {self._result}"] * 3 + ["raise ValueError"] + ["break", "continue"] * 4 * in_loop
            )
            return [self._fill("if <bool>:"), "    " + self._fill(self._chance.choice(exits), 1)]
        return [self._fill(self._chance.choice(_listed(_ASSIGNMENTS)))]

    def _if(self, depth, in_loop):
        heads = [
            "if <bool>:",
            *self._chance.choice([[], ["else:"], ["elif <bool>:"], ["elif <bool>:", "else:"]]),
        ]
        return [
            line for head in heads for line in [self._fill(head), *_indented(self._block(depth - 1, in_loop))]
        ]

    def _for(self, depth, in_loop):
        name = self._new_name()
        head, number = (part.format(name) for part in self._chance.choice(_LOOPS))
        return [self._fill(head, 1) + ":", *self._loop_body(number, depth, in_loop)]

    def _while(self, depth, in_loop):
        name = self._new_name()
        step = f"    {name} += 1"
        head = self._chance.choice(
            [
                [f"while {name} < 5 and <bool>:", step],
                [f"while {name} != len(view.held):", step],
                ["while True:", step, f"    if {name} > <int> % 4:", "        break"],
            ]
        )
        return [f"{name} = 0", *map(self._fill, head), *self._loop_body(name, depth, in_loop)]

    def _loop_body(self, number, depth, in_loop):
        self._loop_ints.append(number)
        lines = self._block(depth - 1, True, 3)
        if self._chance.random() < 0.2:
            lines = self._set_in_a_later_turn() + lines
        self._loop_ints.pop()
        ending = ["else:", *_indented(self._block(0, in_loop))] if self._chance.random() < 0.2 else []
        return _indented(lines) + ending

    def _set_in_a_later_turn(self):
        """A variable that has no value before the loop."""
        name, number = self._new_name(), self._loop_ints[-1]
        lines = [f"if {number} == 1:", f"    {name} = <int>", f"if {number} == 2:", f"    b ^= {name}"]
        return list(map(self._fill, lines))

    def _new_name(self):
        self._names += 1
        return f"n{self._names}"


def _indented(lines):
    return ["    " + line for line in lines]


def _modest(number):
    if not abs(number) < 1e15:
        raise running.NoAnswerError
    return number


def check(seed, folder):
    """Raises if the function of this seed is refused, or differs from plain Python."""
    marked = _Writer(seed).module()
    plain = running.load(re.sub("WRAP|MODEST", "", marked), folder / f"random_{seed}.py")
    twin = {"WRAP": signed, "MODEST": _modest}
    exec(marked, twin)
    running.assert_same_scores(plain["score"], twin["score"])
    if seed % 3 == 1:
        running.assert_same_best_moves(plain["score"], twin["score"])
    if seed % 3 == 2:
        running.assert_same_picks(plain["pick"], twin["pick"])


def main(count, first_seed):
    folder, tally = Path(tempfile.mkdtemp(prefix="lanes-")), collections.Counter()
    for seed in range(first_seed, first_seed + count):
        try:
            check(seed, folder)
            outcome, reason = "agreed", ""
        except NotInLanesError as error:
            outcome, reason = "refused", f"line {error.line} {error}"
        except Exception as error:
            outcome, reason = "FAILED", f"{error!r:.200}"
        tally[outcome] += 1
        print(seed, outcome, reason, flush=True)
    print(dict(tally), f"The functions are in {folder}.")
    return tally["FAILED"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
