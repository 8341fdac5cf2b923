"""The debrief's part for each player."""

from collections.abc import Iterator

from hotwash.adapters.reports import mistakes
from hotwash.adapters.reports.blocks import Block, Bullets, Heading, Paragraph, RichText
from hotwash.adapters.reports.source import Source
from hotwash.projections.debrief import sides
from hotwash.projections.debrief.commanders import commanders
from hotwash.projections.debrief.statements import Statement

MISTAKES_EACH = 3

_MARKS = {True: "\N{CHECK MARK} Met", False: "\N{BALLOT X} Not met"}


def players(source: Source) -> Iterator[Block]:
    account = source.account
    ending = account.state.ending
    for side in sides.played_sides(account):
        about = account.state.opening.rulebook.sides[side]
        items: list[RichText] = []
        for met, mark in _MARKS.items():
            aims = [aim.text for aim in (ending.objectives if ending else ()) if (aim.side, aim.met) == (side, met)]
            if aims and account.ending:
                items.append((f"{mark}: {'; '.join(aims)}. ", source.link(account.ending)))
        if record := sides.record(account, side):
            items.append(source.linked(record))
        if not account.imported:
            for player, told in commanders(account, source.line.events, side).items():
                items += [source.linked(told)] if told else []
                items += [source.linked([one]) for one in _mistakes(source, side, player)]
        if items or about.mission:
            yield Heading(about.name)
        if about.mission:
            yield Paragraph(about.mission, aside=True)
        if items:
            yield Bullets(items)


def _mistakes(source: Source, side: str, player: str | None) -> list[Statement]:
    """A person's worst, or for None those of the side's orders that name nobody."""
    found = source.review["mistakes"] if source.review else []
    own = [one for one in found if (one["side"], mistakes.player_of(source, one)) == (side, player)]
    return [mistakes.in_brief(source, one) for one in own[:MISTAKES_EACH]]
