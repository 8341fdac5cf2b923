"""The question on a seat's page, with only the answers that are the seat's to give."""

from weakref import WeakKeyDictionary

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_types import Question
from hotwash.adapters.web import objections, order_entry, prompts
from hotwash.adapters.web.replies import Reply
from hotwash.adapters.web.seats import limits
from hotwash.adapters.web.seats.permissions import Forbidden
from hotwash.adapters.web.seats.questions import Asked, open_at, picked_since, put_to
from hotwash.adapters.web.seats.record import Record
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.seats.waiting import have_passed
from hotwash.adapters.web.session import GameView
from hotwash.domain.engine.questions import Choice
from hotwash.domain.engine.referee import Progress
from hotwash.domain.errors import Refused, Stale
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.projections.debrief.english import joined
from hotwash.replays.log.lines import Line
from hotwash.replays.play import answering
from hotwash.replays.play.groups import stems
from hotwash.replays.play.players import NotYours, Player, declining_word, units_offered

NOT_YOUR_MOVE = "It is not your move, so nothing was written."

_LAST_SHOWN: WeakKeyDictionary[Line, tuple[object, Question | None]] = WeakKeyDictionary()


def asked_of(seat: Seat, kept: Record, view: GameView, now: Asked) -> Asked | None:
    """What a seat is asked, unless it has passed, or has an order waiting for every unit that it could pick."""
    asked = put_to(seat.player, view.log, view.line, now) if seat.plays else None
    if asked is None or not isinstance(asked.question, Choice):
        return asked
    if seat in have_passed(kept, view.line, asked):
        return None
    offered = {unit.id for unit in units_offered(asked.question, asked.state)}
    return None if asked is not now and offered <= _unavailable(seat, kept, view, asked) else asked


def question(seat: Seat, kept: Record, view: GameView, now: Asked, asked: Asked | None) -> Question | None:
    if asked is None:
        return cards.no_question(waiting_for(seat, kept, view.line, now))
    shown = _for_side(view, asked)
    if shown is None:
        return None
    barred = _unavailable(seat, kept, view, asked)
    shown["options"] = [option for option in shown["options"] if option["word"] not in barred]
    if not all(map(seat.player.commands, units_offered(asked.question, asked.state))):
        declining, hint = (
            declining_word(asked.question, asked.state),
            "for your own units; the other players must say so too",
        )
        shown["options"] = [o | {"hint": hint} if o["word"] == declining else o for o in shown["options"]]
    shown["groups"] = [group for group in shown["groups"] if barred.isdisjoint(group["units"])]
    shown["shortcuts"] = {
        thing: left for thing, words in shown["shortcuts"].items() if (left := [w for w in words if w not in barred])
    }
    return own_standing(shown, seat.player, asked.state)


def _for_side(view: GameView, asked: Asked) -> Question | None:
    """A shallow copy of the whole side's question, which is worked out once for all of its players."""
    wanted = asked.n, view.side, view.page_data.version
    held, shown = _LAST_SHOWN.get(view.line, (None, None))
    if held != wanted:
        _LAST_SHOWN[view.line] = wanted, (shown := prompts.after(view, asked.n, (), asked.progress))
    return shown and shown.copy()


def own_standing(shown: Question, player: Player, state: State) -> Question:
    own = wholly_own(player, state)
    shown["standing"] = {words: text for words, text in shown["standing"].items() if words.split()[0] in own}
    return shown


def wholly_own(player: Player, state: State) -> set[str]:
    """The ids of the units, the groups and the side in which no other player has a part."""
    own, others = {player.side or ""}, set[str]()
    for unit in state.units_of(player.side or ""):
        (own if player.commands(unit) else others).update((unit.side, unit.id, *stems(unit)))
    return own - others


def following(seat: Seat, kept: Record, view: GameView, at: int, words: str, aim: str) -> Reply:
    """What `/api/question` tells a seat: never about the past, and never about another's units."""
    if at != len(view.line):
        raise Stale("A seat answers only the latest question. Look at the game again.")
    if (now := open_at(view.line, at)) is None:
        return {"question": None}
    asked = asked_of(seat, kept, view, now)
    if not (aim or words.strip()):
        return {"question": question(seat, kept, view, now, asked)}
    if asked is None:
        raise Forbidden(NOT_YOUR_MOVE)
    if aim:
        reached = _checked(seat.player, view, asked.n, words)
        if answering.must_stand(view.line, reached.events, seat.player):
            return {"barred": None}
        return {"barred": objections.barred(view, asked.n, words.split(), aim)}
    return {"question": next_word(seat.player, view, asked, words)}


def next_word(player: Player, view: GameView, asked: Asked, words: str) -> Question | None:
    """The question that follows part of an order. An order is whole where another player would have a say."""
    reached = _checked(player, view, asked.n, words)
    then, state = reached.question, reached.state
    theirs = then is None or (player.is_asked(then, state) and all(map(player.commands, units_offered(then, state))))
    if not (theirs or prompts.group_in(view, asked.n, words.split())):
        return None
    shown = order_entry.next_word(view, asked.n, words)
    return shown and own_standing(shown, player, asked.state)


def _checked(player: Player, view: GameView, n: int, words: str) -> Progress:
    """Where words get to. Any that are another's to say are refused, unless that would tell what is to come."""
    if len(words) > limits.ORDER_LENGTH:
        raise Refused(f"An order may have up to {limits.ORDER_LENGTH:,} characters.")
    tried = answering.trial(view.log, view.line, words, n=n, side=view.side, player=player)
    if isinstance(tried.refusal, NotYours) and not answering.must_stand(view.line, tried.progress.events, player):
        raise tried.refusal
    return tried.progress


def _unavailable(seat: Seat, kept: Record, view: GameView, asked: Asked) -> set[str]:
    """The units on offer that are another's, that have acted since, or that already have an order waiting."""
    offered = units_offered(asked.question, asked.state)
    barred = {unit.id for unit in offered if not seat.player.commands(unit)}
    if asked.n < len(view.line):
        plans = (order.plan for order in kept.waiting if order.plan and kept.seats[order.seat].view == seat.view)
        barred |= {order.unit for plan in plans for order in plan.orders}
        barred |= picked_since(view.line, asked, len(view.line))
    return barred


def waiting_for(seat: Seat, kept: Record, line: Line, now: Asked) -> str:
    asked, sides = now.question, now.state.opening.rulebook.sides
    if not sees(seat.view, asked.seen_by) or asked.side not in sides:
        return "Waiting for another side." if seat.plays else "Waiting for a player."
    if asked.side != seat.view:
        return f"Waiting for {sides[asked.side].name}."
    if unit := now.state.view(asked.side).anyone(asked.unit):
        return f"Waiting for {unit.name}."
    # Nobody knows which seats were handed out, so each unit goes by the smallest that has it.
    smallest_first = sorted((one for one in kept.seats.values() if one.units), key=lambda one: len(one.units or ()))
    if not (offered := units_offered(asked, now.state)):
        titles = (
            one.title for one in smallest_first if one.view == asked.side and one.player.is_asked(asked, now.state)
        )
        return f"Waiting for {next(titles, sides[asked.side].name)}."
    passed = [seat, *have_passed(kept, line, now)]
    left = [u for u in offered if not any(one.player.commands(u) for one in passed)]
    names = (next((one.title for one in smallest_first if one.player.commands(u)), u.name) for u in left)
    return f"Waiting for {joined(dict.fromkeys(names)) if left else 'the other players'}."
