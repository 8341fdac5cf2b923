"""What every question shares: who is asked, its key, and its answer in the log."""

from collections.abc import Iterable
from typing import TypeVar

from hotwash.domain import events as ev
from hotwash.domain.engine.emitter import Diverged
from hotwash.domain.engine.pieces import Pieces
from hotwash.domain.engine.questions import Answers, Past
from hotwash.domain.model import Audience
from hotwash.domain.state import State, Unit

A = TypeVar("A", bound=ev.Answer)


class Asking(Pieces):
    """An answer, and a rule's result, each become the cause of whatever the rule does next."""

    def __init__(self, state: State, answers: Answers, logged: Iterable[ev.Event] = ()) -> None:
        super().__init__(state, logged)
        self.answers = answers
        self.questions = 0
        """How many have been asked."""
        self.explains = True
        """Whether a roll's result is logged with the sentence that its rule gives for it."""
        self.past: Past | None = None
        self._asked: dict[str, int] = {}

    def end_step(self, ending: ev.StepEnded) -> None:
        Pieces.end_step(self, ending)
        self._asked.clear()

    def _who(self, who: Unit | str) -> tuple[str, str | None, Audience]:
        if isinstance(who, str):
            return who, None, self.audience
        return who.side, who.id, who.seen_by if self.audience is None else self.audience

    def _key(self, rule: str, asker: str, about: str | None) -> str:
        """Names a question so that it can be found again on another line, whatever else changed."""
        self.questions += 1
        state = self.state
        actor = self.actor or ":" + state.phase
        stem = f"{state.turn}/{actor}/{state.steps.get(actor, 0) + 1}/{rule}/{asker}/{about or ''}"
        occurrence = self._asked[stem] = self._asked.get(stem, 0) + 1
        return stem + "/1" if occurrence == 1 else f"{stem}/{occurrence}"

    def _logged(self, kind: type[A], wanted: str) -> A:
        logged = self.script[0]
        if not isinstance(logged, kind):
            raise Diverged(self.state.n + 1, logged, wanted)
        return logged
