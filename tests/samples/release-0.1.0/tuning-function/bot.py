from __future__ import annotations

import types

import numpy as np

import cyprus_sim as cy


KEEP_ARM = cy.bot('keep-arm')

import cyprus_sim.features as features

from cyprus_sim.features import suits_held as suits_held

def featured(view, move, caution=2.0):
    """Reaches named features in each of three ways, and calls a built-in bot."""
    danger = cy.features.next_can_match(view, move) + features.leader_threat(view, move)
    return suits_held(view, move) - caution * danger + KEEP_ARM(view, move) + 0.1 * move.pips

bot = cy.strategy(featured, name='featured-tuned')(caution=3.997)

__all__ = ['bot']
