"""Operation Gothic Serpent: Mogadishu, 3 October 1993. Every player is American, and the militia run by their table."""

from hotwash.domain.kit import RuleSet
from hotwash.domain.rulesets.gothic_serpent.bot.sensible import sensible
from hotwash.domain.rulesets.gothic_serpent.convoy import convoys
from hotwash.domain.rulesets.gothic_serpent.edits import settle
from hotwash.domain.rulesets.gothic_serpent.players import players
from hotwash.domain.rulesets.gothic_serpent.scenario import Raid
from hotwash.domain.rulesets.gothic_serpent.sequence import end_turn, step
from hotwash.domain.rulesets.gothic_serpent.upgrade import upgrade
from hotwash.domain.rulesets.gothic_serpent.victory import finish

RULES = RuleSet(
    name="gothic-serpent",
    version=2,
    package=__name__,
    scenario=Raid,
    step=step,
    end_turn=end_turn,
    settle=settle,
    finish=finish,
    sensible=sensible,
    upgrade=upgrade,
    players=players,
    convoys=convoys,
)
