"""Carrying out an action or a table: ask, roll, and do what the result says."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hotwash.domain.kit import Casualty, Form, Unit
from hotwash.domain.rulesets.homebrew import facing, hiding, losses, retreat
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import HIT, Game
from hotwash.domain.rulesets.homebrew.language.effects import OURS, THEIRS, Effect
from hotwash.domain.rulesets.homebrew.language.formulas import number, whole
from hotwash.domain.rulesets.homebrew.schema import Modifier, Procedure
from hotwash.domain.rulesets.homebrew.texts import result_text, title
from hotwash.domain.rulesets.homebrew.throws import deciding_facts, note_roll, throw_for
from hotwash.domain.rulesets.homebrew.units import set_trait, stat

DEEPEST = 20
MOST_WORK = 2_000
"""Tables that lead to one another, and rolls and effects in one step."""

YES, NO, NONE = "yes", "no", "none"
_NUMBER = Form("a number", lambda word: re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]{1,3})?", word) is not None)


class Resolution:
    """All that follows from the orders of one step."""

    def __init__(self, table: Game) -> None:
        self.table = table
        self._work = 0
        self._depth = 0
        self._fallen: list[Casualty] = []
        self._stood: dict[str, str | None] = {}

    def carry_out(self, name: str, facts: Facts) -> None:
        self._stood = {unit.id: unit.place for unit in (*facts.attackers, *facts.defenders)}
        self._run(name, facts, ())
        self._settle_fallen()

    def _settle_fallen(self) -> None:
        losses.account_for(self.table, self._fallen)
        self._fallen = []

    def _run(self, name: str, facts: Facts, casualties: Sequence[Casualty]) -> None:
        table, rule = self.table, self.table.scenario.procedures[name]
        if not self._may_go_on() or _is_moot(name, facts):
            return
        if name in table.scenario.tables and not facts.value(rule.when):
            return
        before = table.cause, table.rule
        self._depth += 1
        self._ask_questions(name, rule, facts)
        for effect in self._roll(name, rule, facts):
            if effect.when(facts) and self._may_go_on():
                casualties = self._apply(effect, facts, casualties)
        self._depth -= 1
        table.cause, table.rule = before

    def _may_go_on(self) -> bool:
        self._work += 1
        if self._work <= MOST_WORK and self._depth > DEEPEST:
            self._work = MOST_WORK + 1
        if self._work == MOST_WORK + 1:
            self.table.apply("sequence", "cut-short", "These tables go on too long, and the rest is left undone.")
        return self._work <= MOST_WORK

    def _ask_questions(self, name: str, rule: Procedure, facts: Facts) -> None:
        table, game = self.table, self.table.scenario
        for used in rule.names:
            if used.startswith("answer.") and used not in facts.known:
                question = game.questions[game.ids[used]]
                options, form = (question.answers, None) if question.answers else ((NONE,), _NUMBER)
                word = table.choose(name, _actor(facts), "question", question.text, options, form=form)
                facts.known[used] = word if question.answers else 0 if word == NONE else float(word)

    def _roll(self, name: str, rule: Procedure, facts: Facts) -> Sequence[Effect]:
        table, who = self.table, _actor(facts)
        unit, target = (group[0] if group else None for group in (facts.attackers, facts.defenders))

        def ask(modifier: Modifier) -> bool:
            return table.choose(name, who, "modifier", modifier_prompt(modifier), (YES, NO)) == YES

        throw = throw_for(rule, facts, ask)
        if throw.dice is None:
            at = f", at {target.name}" if target else ""
            doer = unit.name if unit else table.scenario.named_sides[facts.side].name
            lack = " There are no dice to roll." if rule.thrown else ""
            table.apply(name, "no-dice" if lack else "done", f"{doer}: {title(name, rule)}{at}.{lack}", unit=unit)
            return () if lack else rule.always
        why, rivals = deciding_facts(rule, facts, throw), [side for side in facts.state.vp if side != facts.side]
        outcome = table.roll_dice(
            name,
            who,
            throw.dice,
            against=target if target and (target.seen_by is None or (unit and target.side == unit.side)) else None,
            modifiers=throw.modifiers,
            bands=throw.bands,
            opponent=(target or next(iter(rivals), None)) if throw.dice.opposing else None,
            opposing_modifiers=throw.opposing,
            explain=lambda result: why + result_text(rule, result),
        )
        note_roll(facts, throw.dice, outcome.total, outcome.result)
        return rule.effects_of(outcome.result)

    def _apply(self, effect: Effect, facts: Facts, casualties: Sequence[Casualty]) -> Sequence[Casualty]:
        """Returns the casualties that later effects speak of."""
        table, amount = self.table, whole(effect.amount(facts))
        units = [unit for unit in facts.who(effect.who) if unit.in_play]
        foe = next(iter(facts.defenders if effect.who in OURS else facts.attackers), None)
        match effect.verb:
            case "lose":
                losses.lose(table, units, amount, foe)
            case "exchange":
                losses.exchange(table, units, effect.name, number(effect.amount(facts)), foe)
            case "casualty":
                casualties = losses.wound(table, units, amount, effect.name or HIT, foe)
                self._fallen += casualties
                return casualties or [_NOBODY]
            case "status":
                for casualty in casualties:
                    if casualty is not _NOBODY:
                        losses.set_status(table, casualty, effect.name)
            case "advance":
                self._settle_fallen()
                retreat.advance(table, units, self._stood.get(foe.id) if foe else None)
            case "points":
                side = facts.side if effect.who in OURS else next((unit.side for unit in facts.defenders), None)
                if side:
                    rule = table.rule or ""
                    table.score(side, amount, rule, table.state.opening.rulebook.rules[rule].title)
            case "roll":
                self._lead_on(effect, facts, casualties, amount)
            case _:
                for unit in units:
                    _apply_to(table, effect, unit, amount, foe)
        return casualties

    def _lead_on(self, effect: Effect, facts: Facts, casualties: Sequence[Casualty], times: int) -> None:
        """After a casualty, a table is rolled for each man by his own unit, unless the effect says for whom."""
        rolls: list[tuple[Facts, Sequence[Casualty]]]
        if effect.who:
            rolls = [(facts.seen_from(unit), casualties) for unit in facts.who(effect.who) if unit.in_play]
        elif casualties:
            units = facts.state.units
            rolls = [(facts.seen_from(units[man.unit]), [man]) for man in casualties if man.unit in units]
        else:
            rolls = [(replace(facts, known=dict(facts.known)), ())]
        for _ in range(min(times, MOST_WORK)):
            for theirs, men in rolls if self._work <= MOST_WORK else ():
                self._run(effect.name, theirs, men)


_NOBODY = Casualty("", "", "", "", "", 0)
"""Stands for a casualty that could not be taken, so that no medic rolls for him."""


def modifier_prompt(modifier: Modifier) -> str:
    return f"{modifier.reason.rstrip('?.')}?"


def _is_moot(name: str, facts: Facts) -> bool:
    """Whether those whom a table is about have been eliminated. A wreck may still roll for harm to its enemy."""

    def gone(who: str) -> bool:
        return bool(units := facts.who(who)) and not any(unit.in_play for unit in units)

    effects = facts.game.procedures[name].all_effects()
    later = (one for rule in facts.game.chain(name) for one in rule.all_effects())
    harmless = bool(effects) and all(one.who and one.verb != "points" and gone(one.who) for one in effects)
    return harmless or (gone("attackers") and not any(one.who in THEIRS for one in later))


def _actor(facts: Facts) -> Unit | str:
    return facts.attackers[0] if facts.attackers else facts.side


def _apply_to(table: Game, effect: Effect, unit: Unit, amount: int, foe: Unit | None) -> None:
    game = table.scenario
    match effect.verb:
        case "eliminate":
            losses.eliminate(table, unit, foe)
        case "recover":
            losses.recover(table, unit, amount)
        case "retreat" if unit.strength:
            retreat.retreat(table, unit, amount, foe)
        case "set":
            set_trait(table, unit, effect.name, True)
        case "clear":
            set_trait(table, unit, effect.name, False if game.stats(unit).get(effect.name) else None)
        case "add":
            set_trait(table, unit, effect.name, number(number(stat(game, unit, effect.name)) + amount))
        case "face":
            facing.choose(table, unit)
        case "reveal":
            table.reveal(unit)
        case "hide":
            hiding.hide(table, unit)
