"""Variations on a Raid: Mark Hunter's scenarios and optional rules for St. Nazaire, on a house base game."""

from hotwash.domain.kit import RuleSet
from hotwash.domain.rulesets.st_nazaire.bot.sensible import sensible
from hotwash.domain.rulesets.st_nazaire.edits import settle
from hotwash.domain.rulesets.st_nazaire.scenario import Raid
from hotwash.domain.rulesets.st_nazaire.sequence import next_phase, step
from hotwash.domain.rulesets.st_nazaire.victory import finish

RULES = RuleSet(
    name="st-nazaire",
    version=2,
    package=__name__,
    scenario=Raid,
    step=step,
    finish=finish,
    sensible=sensible,
    next_phase=next_phase,
    settle=settle,
)
