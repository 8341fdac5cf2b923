"""A club's own game, refereed from its scenario file. What the file does not say is left to freeform's entries."""

from hotwash.domain.kit import RuleSet
from hotwash.domain.rulesets.homebrew.bot.sensible import sensible
from hotwash.domain.rulesets.homebrew.edits import settle
from hotwash.domain.rulesets.homebrew.gamefile import GameFile
from hotwash.domain.rulesets.homebrew.redeal import redeal
from hotwash.domain.rulesets.homebrew.scenario import Homebrew
from hotwash.domain.rulesets.homebrew.sequence import end_turn, step
from hotwash.domain.rulesets.homebrew.victory import finish

RULES = RuleSet[GameFile](
    name="homebrew",
    version=1,
    package=__name__,
    scenario=Homebrew,
    step=step,
    end_turn=end_turn,
    finish=finish,
    sensible=sensible,
    settle=settle,
    redeal=redeal,
    conceals=True,
)
