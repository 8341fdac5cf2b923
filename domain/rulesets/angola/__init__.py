"""Angola's optional rules, on a house base game: a two-player chit-pull hex game with hidden stacks."""

from hotwash.domain.kit import RuleSet
from hotwash.domain.rulesets.angola.bot.sensible import sensible
from hotwash.domain.rulesets.angola.edits import settle
from hotwash.domain.rulesets.angola.redeal import redeal
from hotwash.domain.rulesets.angola.scenario import Angola
from hotwash.domain.rulesets.angola.sequence import end_turn, next_phase, step
from hotwash.domain.rulesets.angola.victory import finish

RULES = RuleSet(
    name="angola",
    version=1,
    package=__name__,
    scenario=Angola,
    step=step,
    finish=finish,
    sensible=sensible,
    end_turn=end_turn,
    next_phase=next_phase,
    settle=settle,
    redeal=redeal,
)
