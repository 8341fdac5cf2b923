"""The part of the table that draws cards."""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import trait

from hotwash.domain import events as ev
from hotwash.domain.engine.asking import Asking
from hotwash.domain.engine.emitter import Diverged
from hotwash.domain.engine.fast_events import unchecked
from hotwash.domain.engine.questions import Draw, Drawn, Hand
from hotwash.domain.errors import Impossible
from hotwash.domain.state import Unit

_card_drawn: Final = unchecked(ev.CardDrawn)


@trait
class Drawing(Asking):
    def draw(
        self, rule: str, who: Unit | str, deck: str, cards: Sequence[str], *, blind: bool = False, hand: Hand = "table"
    ) -> str:
        """Draw one of these cards. A `blind` draw keeps the others secret."""
        if not cards:
            raise Impossible(f"{deck} is empty")
        side, unit, audience = self._who(who)
        key = self._key(rule, unit or side, deck)
        card, source, original = self._drawn(Draw(rule, side, unit, key, audience, deck, cards, blind, hand))
        self.rule = rule
        self.cause = self.emit(
            _card_drawn(
                cause=self.cause,
                rule=rule,
                seen_by=audience,
                side=side,
                unit=unit,
                deck=deck,
                card=card,
                source=source,
                copies=None if blind else cards.count(card),
                among=None if blind else len(cards),
                key=key,
                original=original,
            )
        )
        return card

    def deal(self, rule: str, who: Unit | str, deck: str, *, hand: Hand = "table") -> str:
        """Draw from the cards in a marker, and take the card out of it."""
        cards = list(self.state.markers.words(deck))
        keepers = self.state.marked[deck].seen_by if cards else None
        card = self.draw(rule, who, deck.lstrip("_"), cards, blind=keepers is not None, hand=hand)
        cards.remove(card)
        audience, self.audience = self.audience, keepers
        self.mark(deck, tuple(cards))
        self.audience = audience
        return card

    def _drawn(self, question: Draw) -> Drawn:
        if self.script:
            wanted = f"a card that is left in {question.deck}"
            logged = self._logged(ev.CardDrawn, wanted)
            if logged.card not in question.cards:
                raise Diverged(self.state.n + 1, logged, wanted)
            self.answers.recalled(question, logged)
            return Drawn(logged.card, logged.source, logged.original)
        if not question.blind and len(set(question.cards)) == 1:
            self.answers.forced(question.cards[0])
            return Drawn(question.cards[0], "engine")
        answer = self.answers.draw(question, self.state)
        if answer.card not in question.cards:
            raise question.refusal(answer.card)
        return answer
