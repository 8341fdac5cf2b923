"""The words of the debrief's first screen: the result, the story and the lessons."""

import re
from collections.abc import Iterator

from hotwash.adapters.reports import findings, mistakes
from hotwash.adapters.reports.blocks import Block, Bullets, Link, Paragraph, RichText, Span
from hotwash.adapters.reports.source import Source
from hotwash.domain import events as ev
from hotwash.projections.debrief import sides, summary
from hotwash.projections.debrief.english import joined
from hotwash.projections.debrief.statements import Statement, said
from hotwash.projections.phrases import phase_name, side_name, with_full_stop

LESSONS = 4


def outcome(source: Source) -> Iterator[Block]:
    account = source.account
    state, opening = account.state, account.state.opening
    if state.ending and account.ending:
        yield Paragraph((f"{with_full_stop(state.ending.result)} ", Link(account.ending)))
    else:
        stands = f"The game is not over. It stands in turn {state.turn}: {phase_name(opening, state.phase)}"
        yield Paragraph(source.linked([said(stands, len(source.line))]))
    told = summary.story(account)
    scorers = [side for side in state.vp if any(entry.side == side for entry in account.ledger)]
    stated = re.findall(r"-?\d+", state.ending.result if state.ending else "")
    if any(str(state.vp[side]) not in stated for side in scorers):
        score = ", ".join(f"{side_name(opening, side)} {state.vp[side]}" for side in scorers)
        told.append(said(f"{'The final score was' if state.over else 'The score is'} {score}", account.ledger[-1].n))
    if told:
        yield Paragraph(source.linked(told))


def lessons(source: Source) -> Iterator[Block]:
    account, review = source.account, source.review
    items: list[RichText] = []
    if review:
        yield Paragraph(findings.verdict(source, review))
        items += [mistakes.lesson(source, alike) for alike in mistakes.distinct(review["mistakes"])[: LESSONS - 1]]
        items += findings.lost_objectives(source, review)
    if (ending := account.state.ending) and account.ending and not (review and review["mistakes"]):
        items = items or list(_missed(source, ending, account.ending))
        missed = " ".join(aim.text for aim in ending.objectives if not aim.met)
        items += [source.linked([search]) for search in sides.unfinished_searches(account, missed)]
    items += [source.linked([lesson]) for lesson in sides.lessons(account)]
    if items:
        yield Bullets(items[:LESSONS])
    if not review and not account.imported and (items or account.state.over):
        counted = "Counted from the log." if items else "The log alone shows no pattern."
        yield Paragraph(f"{counted} Only a review can tell bad orders from bad luck.", aside=True)


def _missed(source: Source, ending: ev.GameEnded, n: int) -> Iterator[tuple[Span, ...]]:
    """One sentence for the objectives that were missed. That the loser did not win needs no saying."""
    shared, missed = {aim.text for aim in ending.objectives if aim.met}, []
    for side in sides.played_sides(source.account):
        if texts := [f"“{aim.text}”" for aim in ending.objectives if aim.side == side and aim.text not in shared]:
            aims = f"the objective{'s' * (len(texts) > 1)} {joined(texts)}"
            missed.append(f"{source.account.names.side(side)} missed {aims}")
    if missed:
        yield source.linked([said(f"{'; '.join(missed)}.", n), *_last_chances(source, ending)])


def _last_chances(source: Source, ending: ev.GameEnded) -> Iterator[Statement]:
    """A side's last roll against the place that a missed objective names, if it came in the last turn."""
    account = source.account
    wanted = {(aim.side, account.names.named_in(aim.text)) for aim in ending.objectives if not aim.met}
    last_turn = source.seen(max(account.turn_starts.values()))
    rolls = {
        (event.side, event.against): n for n, event in last_turn if isinstance(event, ev.DiceRolled) and event.against
    }
    for aim, n in rolls.items():
        if aim in wanted and n in source.passages:
            yield said(f"The last chance came in turn {account.state.turn}: “{source.passages[n]}”", n)
