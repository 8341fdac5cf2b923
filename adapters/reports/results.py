"""The appendices that list every casualty and every point."""

from collections.abc import Iterator, Mapping

from hotwash.adapters.reports.blocks import (
    Block,
    Heading,
    Link,
    Paragraph,
    RichText,
    Span,
    Strong,
    Table,
)
from hotwash.domain import events as ev
from hotwash.domain.appearance import VASSAL
from hotwash.domain.state import State
from hotwash.projections.casualties import History, histories
from hotwash.projections.narrative import Passage, narrate, story
from hotwash.projections.phrases import (
    capital,
    casualty_name,
    counted,
    fate_name,
    name_of,
    rule_title,
    scored_for,
    status_name,
)
from hotwash.projections.points import ledger
from hotwash.replays.log.lines import Line


def casualties(line: Line, state: State) -> Iterator[Block]:
    everyone = histories(line.events, state.viewer).values()
    passages = {passage.first.n: passage for passage in story(narrate(line.events, state.viewer))}
    for name, side in state.opening.rulebook.sides.items():
        if own := [history for history in everyone if history.latest.side == name]:
            yield Heading(f"{side.name}: {counted(len(own), 'record')}")
            yield Table(("Who", "What happened", "In the end"), [_history(state, history, passages) for history in own])
    if not everyone and state.opening.ruleset != VASSAL:
        yield Paragraph("Nobody was hit.")


def _history(state: State, history: History, passages: Mapping[int, Passage]) -> tuple[RichText, ...]:
    """A casualty's row: each change to his record, with the roll that decided it and the points that it scored."""
    record, turn, numbers = history.latest, None, set(history.scores)
    for k, stage in enumerate(history.stages):
        if not k or _is_change(history.stages[k - 1].record, stage.record):
            numbers |= {stage.n, stage.roll or stage.n}
    spans: list[Span] = []
    for passage in (passages[n] for n in sorted(numbers) if n in passages):
        if passage.first.turn != turn:
            turn = passage.first.turn
            spans += [Strong(f"Turn {turn}:" if turn else "Set-up:"), " "]
        spans += [f"{passage.text} ", Link(passage.first.n), " "]
    fate = record.fate and fate_name(record.fate)
    ended = ", ".join(dict.fromkeys(filter(None, (status_name(state.opening, record.status).lower(), fate))))
    return casualty_name(state, state.casualties[record.casualty]), tuple(spans), capital(ended)


def _is_change(before: ev.CasualtyChanged, after: ev.CasualtyChanged) -> bool:
    """Whether a record adds to a casualty's history. Taking his marker off the map does not."""
    fields = "status", "hit_by", "carrier", "place", "fate"
    return any(getattr(after, field) not in (None, getattr(before, field)) for field in fields)


def points(line: Line, state: State) -> Iterator[Block]:
    rows: list[tuple[RichText, ...]] = [
        (
            str(entry.turn),
            name_of(state, entry.side),
            (f"{scored_for(state, entry.reason, entry.unit)} ", Link(entry.n)),
            rule_title(state.opening, entry.rule),
            f"{entry.points:+}",
            str(entry.total),
        )
        for entry in ledger(line.events, state.viewer)
    ]
    if rows:
        yield Table(("Turn>", "Side", "For", "Rule", "Points>", "Total>"), rows)
    elif state.opening.ruleset != VASSAL:
        yield Paragraph("Nobody scored.")
