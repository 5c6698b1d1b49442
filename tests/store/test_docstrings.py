import pytest

import cyprus_sim as cy
from cyprus_sim._store.fingerprints import fingerprint


def fingerprint_of(*lines):
    scope = {"__name__": "mine"}
    exec("\n    ".join(["def mine(view, move):", *lines]), scope)
    return fingerprint(cy.bot(scope["mine"]))


@pytest.mark.parametrize("score", ["move.pips", "move.pips + 3", "0.5 * move.pips + 1000", "2 * 0.25"])
def test_a_docstring_is_no_part_of_a_fingerprint(score):
    assert fingerprint_of(f"return {score}") == fingerprint_of('"Mine."', f"return {score}")


def test_each_constant_counts_in_its_place():
    scores = ["0.5 * move.pips + 1.5", "1.5 * move.pips + 0.5", "0.5 * move.pips + 0.5"]
    assert len({fingerprint_of(f"return {score}") for score in scores}) == len(scores)
