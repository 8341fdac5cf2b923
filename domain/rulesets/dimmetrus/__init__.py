"""Assault on Dimmetrus: clearing a hamlet. It was written for the skirmish rules Jihad, and runs on our own."""

from hotwash.domain.kit import RuleSet
from hotwash.domain.rulesets.dimmetrus.bot.sensible import sensible
from hotwash.domain.rulesets.dimmetrus.edits import settle
from hotwash.domain.rulesets.dimmetrus.redeal import redeal
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus
from hotwash.domain.rulesets.dimmetrus.sequence import step
from hotwash.domain.rulesets.dimmetrus.upgrade import upgrade
from hotwash.domain.rulesets.dimmetrus.victory import finish

RULES = RuleSet(
    name="dimmetrus",
    version=2,
    package=__name__,
    scenario=Dimmetrus,
    step=step,
    finish=finish,
    sensible=sensible,
    settle=settle,
    redeal=redeal,
    upgrade=upgrade,
)
