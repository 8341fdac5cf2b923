"""The debrief's part for each player."""

from collections.abc import Iterator

from hotwash.adapters.reports import findings
from hotwash.adapters.reports.blocks import Block, Bullets, Heading, Paragraph, RichText
from hotwash.adapters.reports.source import Source
from hotwash.projections.debrief import sides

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
        if source.review:
            # The lessons have the worst of the whole game.
            later = source.review["mistakes"][findings.IN_LESSONS :]
            items += [findings.mistake(source, found) for found in later if found["side"] == side][:2]
        if items or about.mission:
            yield Heading(about.name)
        if about.mission:
            yield Paragraph(about.mission, aside=True)
        if items:
            yield Bullets(items)
