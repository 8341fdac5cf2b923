"""A log for a game whose rules Hotwash does not have: it records what the players say."""

from hotwash.domain.kit import RuleSet
from hotwash.domain.rulesets.freeform.bot.sensible import sensible
from hotwash.domain.rulesets.freeform.scenario import Freeform, upgrade
from hotwash.domain.rulesets.freeform.sequence import step
from hotwash.domain.rulesets.freeform.victory import finish

RULES = RuleSet(
    name="freeform",
    version=2,
    package=__name__,
    scenario=Freeform,
    step=step,
    finish=finish,
    sensible=sensible,
    upgrade=upgrade,
    judges=False,
)
