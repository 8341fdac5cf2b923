"""The debrief's turns: for each a map, its incidents, and what it cost."""

import math
from collections.abc import Iterator, Mapping

from hotwash.adapters.reports.blocks import Block, Heading, Paragraph, Position
from hotwash.adapters.reports.routes import routes
from hotwash.adapters.reports.source import Source
from hotwash.domain.state import State
from hotwash.projections.debrief.incidents import Chapter
from hotwash.projections.debrief.statements import Statement
from hotwash.projections.losses import losses
from hotwash.projections.phrases import counted, side_name

MOST_MAPS = 40


def turn_by_turn(source: Source) -> Iterator[Block]:
    line, side, account = source.line, source.side, source.account
    chapters, told = account.chapters, account.told()
    stride, before = math.ceil(len(chapters) / MOST_MAPS), line.state(1, side)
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
        if figures := _figures(before, after) or ("Nothing to tell." if k and not paragraphs else ""):
            yield Paragraph(figures, aside=True)
        before = after
    if untold := len(account.incidents) - len(told):
        yield Paragraph(f"The log also has {counted(untold, 'lesser incident')}.", aside=True)


def _paragraphs(chapter: Chapter, told: Mapping[int, list[Statement]]) -> Iterator[list[Statement]]:
    """A turn is one paragraph, but in a conversation each speaker begins another, as does a gap."""
    statements: list[Statement] = []
    speaker = None
    for incident in (incident for incident in chapter.incidents if incident.n in told):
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
    return f"Turns {chapter.first} to {chapter.last}"


def _figures(before: State, after: State) -> str:
    """All of a turn's losses, told or not, and the score if it changed."""
    was, opening = losses(before), after.opening
    lost = [f"{side_name(opening, side)} {n - was[side]}" for side, n in losses(after).items() if n > was[side]]
    score = [f"{side_name(opening, side)} {points}" for side, points in after.vp.items() if points or before.vp[side]]
    parts = [("Losses", lost), ("Score", score if after.vp != before.vp else [])]
    return " ".join(f"{name}: {', '.join(figures)}." for name, figures in parts if figures)
