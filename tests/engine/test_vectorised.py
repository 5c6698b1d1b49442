"""The turn and the built-in bots are vector code, with the same digits on every processor."""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim import features
from cyprus_sim._bots.deciding import kernel_for
from cyprus_sim._bots.finding import built_in_files
from cyprus_sim._bots.parameter_passing import with_parameters
from cyprus_sim._engine import passes
from cyprus_sim._engine.deciders import IN_PLACE, LISTED
from cyprus_sim._native.lanes.kernels import _optimised
from cyprus_sim._native.outline import outline
from cyprus_sim._native.processor import new_machine, vector_bits

FUNCTION_BOTS = sorted(built_in_files().keys() - {"search", "master"})
IS_X86 = platform.machine().lower() in ("x86_64", "amd64")


def vector_share(kernel):
    """Of a kernel's machine instructions: those on the processor's widest registers, or its masks."""
    widest = {512: r"%zmm|%k\d", 256: "%ymm", 128: r"%xmm|\bv\d+\.|\bq\d"}[vector_bits()]
    machine = new_machine()
    assembly = machine.emit_assembly(_optimised(kernel.source()[0], machine))
    instructions = re.findall(r"^\t[a-z].*", assembly, re.MULTILINE)
    return sum(bool(re.search(widest, line)) for line in instructions) / len(instructions)


@pytest.mark.parametrize("name", ["tick", "score_hands", "begin_hands"])
def test_the_engines_passes_are_vector_code(name):
    assert vector_share(getattr(passes, name)) > 0.1


@pytest.mark.parametrize("name", FUNCTION_BOTS)
@pytest.mark.parametrize("preset", ["standard", "team+scoring"])
def test_a_built_in_bot_runs_in_lanes(name, preset):
    entrant = cy.bot(name)._entrant(cy.Rules(preset))
    assert entrant.decider().manner in (LISTED, IN_PLACE), entrant.not_in_lanes


def kernel_of(function):
    ask = with_parameters(function, True, {})
    return kernel_for(ask, True, outline(ask))


def test_a_bots_kernel_is_vector_code():
    assert vector_share(kernel_of(features.end_tracking)) > 0.2


def test_all_named_features_run_in_lanes():
    assert cy.bot(dict.fromkeys(features.__all__, 1.0))._entrant(cy.Rules()).decider().manner == LISTED


def test_what_two_features_share_is_computed_once():
    def both(view, move):
        return features.follow_chance(view, move) + features.late_follow_chance(view, move)

    alone, together = (kernel_of(each).source()[0].count("fdiv") for each in (features.follow_chance, both))
    assert together == alone + 1


@pytest.mark.slow
@pytest.mark.skipif(not IS_X86, reason="names processors of the x86 family")
@pytest.mark.parametrize(("name", "bits"), [("x86-64-v3", 256), ("generic", 128)])
def test_a_lesser_processor_gives_the_figures_of_the_release(name, bits):
    if vector_bits() <= bits:
        pytest.skip("this processor is no greater")
    cases = "built-in and (standard or star or sum-of-ends)"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/release/test_tables.py", "-k", cases],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-2000:]
