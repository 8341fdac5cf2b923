"""Plays the orders that have been waiting, as their turns come.

A plan is kept as of an event, and follows the log from there. So one that was played just before a crash is found to
be used up afterwards, and is never played twice.
"""

from hotwash.adapters.viewer.wording import refusal_text
from hotwash.adapters.web.held_plans import HeldPlan
from hotwash.adapters.web.seats.questions import Asked, open_at, phase_moment, question_moment
from hotwash.adapters.web.seats.record import Pass, Record, Waiting
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.seats.shared_game import tell
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Impossible, Refused, Stale
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play import answering
from hotwash.replays.play.planned_orders import kind
from hotwash.replays.play.players import Player, declining_word, units_offered


def play_waiting(kept: Record, log: GameLog, line: Line) -> None:
    """The oldest first, until none can go on. What no longer fits goes back to its seat, with the reason."""
    length = 0
    while kept.waiting and length != len(line):
        length = len(line)
        for order in list(kept.waiting):
            if order.plan:
                _play_plan(kept, order, order.plan, log, line)
            if length != len(line):
                break
        else:
            _play_passes(kept, log, line)


def have_passed(kept: Record, line: Line, asked: Asked) -> list[Seat]:
    """The seats that have said a word such as `done` to this question, in the order that they said it."""
    if not isinstance(asked.question, Choice) or not (word := declining_word(asked.question, asked.state)):
        return []
    wanted = Pass(word=word, kind=kind(asked.question), moment=asked.moment(line))
    return [kept.seats[order.seat] for order in kept.waiting if order.passes == wanted]


def _play_plan(kept: Record, order: Waiting, plan: HeldPlan, log: GameLog, line: Line) -> None:
    seat, rest = kept.seats[order.seat], None
    try:
        played = answering.do(log, line, (), side=seat.view, plan=plan.data(), player=seat.player)
    except Stale:
        return
    except Refused as refusal:
        notices = [f"Your order is dropped: {order.text}. {refusal}"]
    except Impossible:
        notices = [f"Your order is dropped, as the rules could not go on with it: {order.text}."]
    else:
        notices = [*played.notices, *([f"The rest of your order is dropped. {played.refusal}"] * bool(played.refusal))]
        rest = HeldPlan.model_validate(played.plan) if played.plan and not played.refusal else None
    tell(kept, seat.name, *(refusal_text(notice, line.state(side=seat.view)) for notice in notices))
    if rest is None:
        kept.waiting.remove(order)
    elif rest.orders != plan.orders:
        order.plan, order.text = rest, rest.text


def _play_passes(kept: Record, log: GameLog, line: Line) -> None:
    """A pass is played once every unit on offer belongs to someone who has passed."""
    now = open_at(line, len(line))
    current = (phase_moment(line, now.state), question_moment(line, now.n)) if now else ()
    kept.waiting = [order for order in kept.waiting if order.passes is None or order.passes.moment in current]
    if now is None or not (word := declining_word(now.question, now.state)):
        return
    passed = have_passed(kept, line, now)
    if all(any(seat.player.commands(unit) for seat in passed) for unit in units_offered(now.question, now.state)):
        last = passed[-1]
        answering.do(log, line, word, side=last.view, player=Player(last.name, last.view))
