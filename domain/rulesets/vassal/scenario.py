"""What a game takes from a VASSAL module: its map and its sides."""

from hotwash.domain.kit import Rulebook
from hotwash.domain.rulesets import freeform
from hotwash.domain.rulesets.freeform.scenario import Freeform


class Module(Freeform):
    def rulebook(self, printed: Rulebook) -> Rulebook:
        entries = super().rulebook(freeform.RULES.rulebook)
        return entries.model_copy(update={"credit": printed.credit, "rules": printed.rules | entries.rules})
