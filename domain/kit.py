"""All that a rule set imports from Hotwash. These names are kept from release to release."""

from hotwash.domain.added_fields import added
from hotwash.domain.appearance import MASK, Look
from hotwash.domain.engine.dice import Whim
from hotwash.domain.engine.emitter import procedure
from hotwash.domain.engine.notation import Dice
from hotwash.domain.engine.orders import Menu, Order
from hotwash.domain.engine.questions import Choice, Form, Objection, Phrase
from hotwash.domain.engine.rolls import at_least, at_most
from hotwash.domain.engine.spread import spread
from hotwash.domain.engine.table import Outcome, Table
from hotwash.domain.errors import BadKey, listing, must_exist, suggestion
from hotwash.domain.events import Bands, Objective
from hotwash.domain.maps import grids
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.costs import MoveCosts
from hotwash.domain.maps.names import PlaceName
from hotwash.domain.maps.paths import Reach, reach
from hotwash.domain.maps.schema import Chart, Grid, Label, Line, Place, Terrain
from hotwash.domain.maps.sight import Sight
from hotwash.domain.model import Colour, Model, Value, Values, Word, is_word, titled
from hotwash.domain.rulebook import PICTURE, SETUP, Kind, Reading, Rule, Rulebook, Side, Status, Symbol
from hotwash.domain.ruleset import Convoy, GameOver, RuleSet, Verdict, by_phase, following_phase
from hotwash.domain.scenarios.base import Scenario
from hotwash.domain.scenarios.tables import ColumnTable, banded, check_rows
from hotwash.domain.state import Casualty, State, Unit

__all__ = [
    "MASK",
    "PICTURE",
    "SETUP",
    "BadKey",
    "Bands",
    "Casualty",
    "Chart",
    "Choice",
    "Colour",
    "ColumnTable",
    "Convoy",
    "Dice",
    "Form",
    "GameOver",
    "Grid",
    "Kind",
    "Label",
    "Line",
    "Look",
    "Map",
    "Menu",
    "Model",
    "MoveCosts",
    "Objection",
    "Objective",
    "Order",
    "Outcome",
    "Phrase",
    "Place",
    "PlaceName",
    "Reach",
    "Reading",
    "Rule",
    "RuleSet",
    "Rulebook",
    "Scenario",
    "Side",
    "Sight",
    "State",
    "Status",
    "Symbol",
    "Table",
    "Terrain",
    "Unit",
    "Value",
    "Values",
    "Verdict",
    "Whim",
    "Word",
    "added",
    "at_least",
    "at_most",
    "banded",
    "by_phase",
    "check_rows",
    "following_phase",
    "grids",
    "is_word",
    "listing",
    "must_exist",
    "procedure",
    "reach",
    "spread",
    "suggestion",
    "titled",
]
