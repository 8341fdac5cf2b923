"""The coalition's forces as a scenario lists them. The insurgents come from the occupation chart."""

from hotwash.domain.kit import Model, Word
from hotwash.domain.rulesets.dimmetrus.tables import Card, Few


class Squad(Model):
    """Where a squad comes in, the black numbers that its parts move on, and its stun grenades."""

    entrance: Word
    teams: tuple[Card, Card, Card]
    officer: Card
    humvee: Card
    stun_grenades: Few
