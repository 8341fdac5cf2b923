"""The debrief's turns: for each a map, its incidents, and what it cost."""

import math
from collections.abc import Iterator, Mapping

from hotwash.adapters.reports import mistakes
from hotwash.adapters.reports.blocks import Block, Heading, Paragraph, Position, Strong
from hotwash.adapters.reports.routes import routes
from hotwash.adapters.reports.source import Source
from hotwash.domain.state import State
from hotwash.projections.debrief.english import number
from hotwash.projections.debrief.incidents import Chapter
from hotwash.projections.debrief.statements import Statement, said
from hotwash.projections.losses import losses
from hotwash.projections.phrases import side_name

MOST_MAPS = 40
MISTAKES = 3


def turn_by_turn(source: Source) -> Iterator[Block]:
    line, side, account = source.line, source.side, source.account
    chapters, told = account.chapters, account.told()
    stride, before = math.ceil(len(chapters) / MOST_MAPS), line.state(1, side)
    worst = [alike[0] for alike in mistakes.distinct(source.review["mistakes"] if source.review else [])][:MISTAKES]
    for k, chapter in enumerate(chapters):
        last = k == len(chapters) - 1
        after = line.state(len(line) if last else account.turn_starts[chapters[k + 1].first] - 1, side)
        yield Heading(_title(chapter))
        if (last or k % stride == 0) and source.has_map:
            caption = f"After turn {after.turn}" if after.turn else "After set-up"
            caption = caption if after.over or not last else "As the game stands"
            yield Position(f"turn-{after.turn}", caption, after, routes(line, before, after))
        if not k and line.opening.briefing:
            yield Paragraph(line.opening.briefing, aside=True)
        paragraphs = list(_paragraphs(chapter, told))
        yield from (Paragraph(source.linked(statements)) for statements in paragraphs)
        for mistake in (one for one in worst if chapter.first <= one["turn"] <= chapter.last):
            done = said(mistakes.what_was_done(source, mistake), mistake["n"])
            yield Paragraph((Strong("A mistake."), " ", *source.linked([done])))
        figures = list(_figures(source, before, after))
        if k and not (figures or paragraphs):
            figures = [Statement("Nothing was won or lost.", after.n)]
        if figures:
            yield Paragraph(source.linked(figures), aside=True)
        before = after
    if untold := len(account.incidents) - len(told):
        yield Paragraph(f"The log also has {number(untold, 'lesser incident')}.", aside=True)


def _paragraphs(chapter: Chapter, told: Mapping[int, list[Statement]]) -> Iterator[list[Statement]]:
    """A turn is one paragraph, but in a conversation each speaker begins another, as does a gap."""
    statements: list[Statement] = []
    speaker = None
    incidents = [incident for incident in chapter.incidents if incident.n in told]
    for incident in sorted(incidents, key=lambda one: min(statement.n for statement in told[one.n])):
        first = incident.parts[0]
        voice = first.word.partition(": ")[0] if first.kind == "chat" else "" if first.rule == "gap" else speaker
        if statements and voice != speaker:
            yield statements
            statements = []
        statements, speaker = statements + told[incident.n], voice
    if statements:
        yield statements


def _title(chapter: Chapter) -> str:
    if chapter.first == chapter.last:
        return f"Turn {chapter.first}" if chapter.first else "Set-up"
    return f"Turns {chapter.first} {'and' if chapter.last == chapter.first + 1 else 'to'} {chapter.last}"


def _figures(source: Source, before: State, after: State) -> Iterator[Statement]:
    """All of a turn's losses, told or not, and the score if it changed. Each links to the last event that it counts."""
    was, opening, account = losses(before), after.opening, source.account
    if lost := [f"{side_name(opening, side)} {n - was[side]}" for side, n in losses(after).items() if n > was[side]]:
        records = (one.n for one in account.of("hit", "condition") if before.n < one.n <= after.n)
        yield Statement(f"Losses: {', '.join(lost)}.", max(records, default=after.n))
    if after.vp != before.vp:
        score = [f"{side_name(opening, side)} {now}" for side, now in after.vp.items() if now or before.vp[side]]
        yield Statement(f"Score: {', '.join(score)}.", max(line.n for line in account.ledger if line.n <= after.n))
