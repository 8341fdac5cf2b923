"""A homebrew scenario as the engine takes it: the file, its checks, and the rulebook that it comes to."""

from collections.abc import Iterable
from functools import cached_property

from hotwash.domain.kit import BadKey, Kind, Reading, Rulebook, Status, titled
from hotwash.domain.rulesets import freeform
from hotwash.domain.rulesets.homebrew.checks.errors import errors_in
from hotwash.domain.rulesets.homebrew.checks.usage import formulas_in
from hotwash.domain.rulesets.homebrew.checks.warnings import warnings_in
from hotwash.domain.rulesets.homebrew.gamefile import GameFile
from hotwash.domain.rulesets.homebrew.texts import rules_of, title


class Homebrew(GameFile):
    def errors(self) -> Iterable[BadKey]:
        return self._errors

    def warnings(self) -> Iterable[BadKey]:
        return warnings_in(self)

    def can_be_won(self) -> bool:
        return self.victory is not None

    def is_order(self, topic: str, word: str) -> bool:
        return topic not in ("modifier", "question", "idle") and not (topic == "action" and word in self.free_entries)

    def bot_caveat(self) -> str | None:
        if not self.victory:
            return "This game has no victory conditions, so bots have nothing to play for."
        asking = [
            title(name, rule)
            for name, rule in self.procedures.items()
            if any(modifier.ask for modifier in rule.modifiers + rule.shifts)
            or any(used.startswith("answer.") for used in rule.names)
        ]
        if not asking:
            return None
        return (
            f"Bots cannot see the real table, so they guess the answers that these ask for: {', '.join(asking)}. "
            "Their games show how the tables behave, not how yours would go."
        )

    def rulebook(self, printed: Rulebook) -> Rulebook:
        entries = {name: rule for name, rule in freeform.RULES.rulebook.rules.items() if name in self.free_entries}
        effects = [one for rule in self.procedures.values() for one in rule.all_effects()]
        counts_men = any(one.verb == "casualty" for one in effects) or not effects
        return Rulebook(
            credit=" ".join(filter(None, [printed.credit, self.credit])),
            strength="men" if counts_men else "points",
            sides=self.named_sides,
            phases={name: phase.name or titled(name).capitalize() for name, phase in self.sequence.items()},
            kinds={
                name: Kind(
                    name=kind.name or titled(name), symbol=kind.symbol, strength=kind.full or 1, picture=kind.picture
                )
                for name, kind in self.all_kinds.items()
            },
            statuses={
                name: Status(name=status.name or titled(name).capitalize(), grade=status.grade)
                for name, status in self.all_statuses.items()
            },
            rules=rules_of(self, printed.rules | entries),
            readings={
                name: Reading(doubt=doubt.text, values=doubt.readings, rules=self._rules_reading(name))
                for name, doubt in self.doubts.items()
            },
            options=self.optional,
        )

    def _rules_reading(self, doubt: str) -> tuple[str, ...]:
        using = (
            use.rule
            for use in formulas_in(self)
            for name in use.formula.names
            if name.startswith("reading.") and self.ids[name] == doubt
        )
        return tuple(dict.fromkeys(using)) or ("sequence",)

    @cached_property
    def _errors(self) -> tuple[BadKey, ...]:
        return tuple(errors_in(self))
