"""What a rule set in another package imports. These names are kept from release to release."""

from hotwash.domain.charts import Chart
from hotwash.domain.dice import Whim
from hotwash.domain.errors import BadKey
from hotwash.domain.events import Objective
from hotwash.domain.maps import Sight
from hotwash.domain.model import Model, Word
from hotwash.domain.paths import reach
from hotwash.domain.questions import Choice, Form, Objection
from hotwash.domain.rolls import at_least, at_most
from hotwash.domain.rulebook import SETUP
from hotwash.domain.ruleset import GameOver, RuleSet, Verdict
from hotwash.domain.scenarios import Scenario
from hotwash.domain.scribe import procedure
from hotwash.domain.state import Casualty, State, Unit
from hotwash.domain.table import Table

__all__ = [
    "SETUP",
    "BadKey",
    "Casualty",
    "Chart",
    "Choice",
    "Form",
    "GameOver",
    "Model",
    "Objection",
    "Objective",
    "RuleSet",
    "Scenario",
    "Sight",
    "State",
    "Table",
    "Unit",
    "Verdict",
    "Whim",
    "Word",
    "at_least",
    "at_most",
    "procedure",
    "reach",
]
