"""The report's sections on the result: the outcome, key moments, casualties and points."""

from collections.abc import Iterator, Mapping

from hotwash.adapters.reports.blocks import (
    Block,
    Bullets,
    Figure,
    Heading,
    Link,
    Paragraph,
    RichText,
    Span,
    Strong,
    Table,
)
from hotwash.adapters.viewer.page_types import TurningPoints
from hotwash.domain import events as ev
from hotwash.domain.appearance import VASSAL
from hotwash.domain.state import State
from hotwash.projections.casualties import History, histories
from hotwash.projections.losses import losses
from hotwash.projections.narrative import NarratedEvent, Passage, narrate, story
from hotwash.projections.odds import chance_of, percent
from hotwash.projections.phrases import (
    capital,
    casualty_name,
    counted,
    fate_name,
    name_of,
    phase_name,
    rule_title,
    scored_for,
    status_name,
    with_full_stop,
)
from hotwash.projections.points import ledger
from hotwash.replays.log.lines import Line

LONG_ODDS = 0.1


def outcome(state: State) -> Iterator[Block]:
    opening, ending, lost = state.opening, state.ending, losses(state)
    sides = opening.rulebook.sides
    unfinished = f"The game is not over. It stands in turn {state.turn}: {phase_name(opening, state.phase)}."
    yield Paragraph(with_full_stop(ending.result) if ending else unfinished)
    if opening.briefing:
        yield Paragraph(opening.briefing)
    # VASSAL keeps no score, and its pieces leave the map for many reasons.
    if opening.ruleset != VASSAL or any(state.vp.values()):
        missions = any(side.mission for side in sides.values())
        yield Table(
            ("Side", *["Mission"] * missions, "Points>", "Losses>"),
            [
                (Strong(side.name), *[side.mission] * missions, str(state.vp[name]), str(lost[name]))
                for name, side in sides.items()
            ],
        )
    if ending and ending.objectives:
        rows = [
            (aim.text, name_of(state, aim.side), Strong("\N{CHECK MARK} Met") if aim.met else "\N{BALLOT X} Not met")
            for aim in ending.objectives
        ]
        yield Table(("Objective", "Side", "Result"), rows)


def key_moments(line: Line, side: str | None, turning: TurningPoints | None) -> Iterator[Block]:
    if turning:
        yield Paragraph(turning["verdict"])
        yield Figure("expected-score", turning["title"], turning["chart"])
        swings = [(Strong(swing["change"]), " ", Link(swing["n"], swing["text"])) for swing in turning["swings"]]
        if swings:
            yield Bullets(swings, numbered=True)
        yield Paragraph(turning["method"], aside=True)
    if landmarks := sorted(_landmarks(list(narrate(line.events, side))), key=lambda found: found[1].n):
        yield Heading("Landmarks")
        yield Bullets([(Strong(f"{what}, turn {t.turn}."), f" {t.text} ", Link(t.n)) for what, t in landmarks])


def _landmarks(narrated: list[NarratedEvent]) -> Iterator[tuple[str, NarratedEvent]]:
    played = [told for told in narrated if told.turn]
    if hit := next((told for told in played if isinstance(told.event, ev.CasualtyChanged)), None):
        yield "First casualty", hit
    # Points with one cause are one thing: a wounded man who dies is first taken off the ledger.
    netted: dict[object, tuple[int, NarratedEvent]] = {}
    for told in played:
        if isinstance(scored := told.event, ev.PointsScored):
            key = scored.side, scored.unit, scored.cause or -told.n
            netted[key] = netted.get(key, (0, told))[0] + scored.points, told
    scores = list(netted.values())
    if gains := [score for score in scores if score[0] > 0]:
        yield "Largest gain", max(gains, key=lambda score: score[0])[1]
    if costs := [score for score in scores if score[0] < 0]:
        yield "Largest cost", min(costs, key=lambda score: score[0])[1]
    # Only a roll that hurt or scored is of interest: most long odds merely pick one of many places.
    rolls = {
        t.n + 1: (t, t.event) for t in played if isinstance(t.event, ev.DiceRolled) and len(t.event.bands or ()) < 6
    }
    felt = [t for t in played if isinstance(t.event, ev.CasualtyChanged | ev.PointsScored) and t.event.cause in rolls]
    chances = [(chance, t) for t in felt if (chance := chance_of(rolls[t.event.cause or 0][1])) and chance < LONG_ODDS]
    if chances:
        chance, told = min(chances, key=lambda pair: pair[0])
        roll = rolls[told.event.cause or 0][0]
        yield f"Longest odds ({percent(chance)})", told._replace(text=f"{roll.text} {told.text}")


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
