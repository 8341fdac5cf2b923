"""A game that is played in VASSAL. Its steps are imported, and here it can only be added to as a freeform game is."""

from dataclasses import replace

from hotwash.domain.rulesets import freeform
from hotwash.domain.rulesets.vassal.masks import move_masks, step
from hotwash.domain.rulesets.vassal.scenario import Module

RULES = replace(
    freeform.RULES,
    name="vassal",
    version=1,
    package=__name__,
    scenario=Module,
    step=step,
    settle=move_masks,
    upgrade=None,
    imports=True,
)
