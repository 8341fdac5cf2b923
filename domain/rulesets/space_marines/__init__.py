"""Beer and Pretzel Space Marines, Urban Scenario A, on a house base game."""

from hotwash.domain.kit import RuleSet
from hotwash.domain.rulesets.space_marines.bot.sensible import sensible
from hotwash.domain.rulesets.space_marines.edits import settle
from hotwash.domain.rulesets.space_marines.scenario import SpaceMarines
from hotwash.domain.rulesets.space_marines.sequence import end_turn, step
from hotwash.domain.rulesets.space_marines.upgrade import upgrade
from hotwash.domain.rulesets.space_marines.victory import finish

RULES = RuleSet(
    name="space-marines",
    version=2,
    package=__name__,
    scenario=SpaceMarines,
    step=step,
    finish=finish,
    sensible=sensible,
    end_turn=end_turn,
    settle=settle,
    upgrade=upgrade,
)
