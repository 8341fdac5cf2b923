"""Takes a seat's order: it is played at once, or kept until its turn comes."""

from hotwash.adapters.viewer.wording import order_name, refusal_text
from hotwash.adapters.web import order_entry
from hotwash.adapters.web.changes import MOVED_ON, Head
from hotwash.adapters.web.held_plans import HeldPlan, UnitOrder
from hotwash.adapters.web.replies import Reply
from hotwash.adapters.web.seats import limits, prompts
from hotwash.adapters.web.seats.permissions import Forbidden
from hotwash.adapters.web.seats.questions import Asked, open_at, put_to
from hotwash.adapters.web.seats.record import Pass, Waiting
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.seats.shared_game import SharedGame
from hotwash.adapters.web.session import GameView
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Refused, Stale
from hotwash.domain.model import plain
from hotwash.replays.play import answering
from hotwash.replays.play.groups import groups_on_offer
from hotwash.replays.play.offers import offer
from hotwash.replays.play.planned_orders import kind
from hotwash.replays.play.players import NotYours, declining_word, units_offered
from hotwash.replays.play.words import split


def take(shared: SharedGame, seat: Seat, view: GameView, head: Head, at: int, typed: str, *, one_roll: bool) -> Reply:
    """`head` is the line as the seat's page had it. The same words for the same head are the same order."""
    if at != head.length:
        raise Forbidden("A seat cannot play on from the past. Ask for an undo instead.")
    sent = head.stream, head.length, split(typed)
    if shared.last_orders.get(seat.name) == sent:
        return {}
    if head.stream != view.page_data.stream(view.line) or not 0 < head.length <= len(view.line):
        raise Stale(MOVED_ON)
    try:
        reply = _take(shared, seat, view, at, typed, one_roll)
    except Refused as refusal:
        refusal.args = (refusal_text(str(refusal), view.line.state(side=view.side)),)
        raise
    if "question" not in reply:
        shared.last_orders[seat.name] = sent
    return reply


def _take(shared: SharedGame, seat: Seat, view: GameView, at: int, typed: str, one_roll: bool) -> Reply:
    line, player, words = view.line, seat.player, [plain(word) for word in split(typed)]
    if not words:
        raise Refused("Type an answer, or click one.")
    if at < len(line) and seat.kind != "player":
        raise Stale(MOVED_ON)
    if (then := open_at(line, at)) is None:
        raise Refused("The game is over.")
    if (asked := put_to(player, view.log, line, then)) is None:
        raise Forbidden(prompts.NOT_YOUR_MOVE)
    if asked.n < len(line) and not asked.opens:
        raise Stale(MOVED_ON)
    if passing := _pass(seat, view, asked, words):
        _hold(shared, passing)
        return {}
    if following := prompts.next_word(player, view, asked, typed):
        return {"question": following}
    if asked.n < len(line):
        _hold(shared, _planned(seat, view, asked, words))
        return {}
    if one_roll:
        order_entry.check_faces(view, at, typed)
    _check_room(shared, seat.name)
    reply = order_entry.play(view, typed, {}, player=player)
    if rest := reply.pop("plan", None):
        _hold(shared, Waiting(seat=seat.name, text=rest["text"], plan=HeldPlan.model_validate(rest)))
    return reply


def _pass(seat: Seat, view: GameView, asked: Asked, words: list[str]) -> Waiting | None:
    """A word such as `done`, where it cannot be played until others have said it too, or until its turn comes."""
    question = asked.question
    if not isinstance(question, Choice) or words != [declining_word(question, asked.state)]:
        return None
    if asked.n == len(view.line) and all(map(seat.player.commands, units_offered(question, asked.state))):
        return None
    passes = Pass(word=words[0], kind=kind(question), moment=asked.moment(view.line))
    said = order_name(words[0], asked.state.view(question.side))
    return Waiting(seat=seat.name, text=f"{said}, once the other players say so too", passes=passes)


def _planned(seat: Seat, view: GameView, asked: Asked, words: list[str]) -> Waiting:
    """The order as a plan, as of the question that it was composed for. What is played since is struck from it."""
    question = asked.question
    assert isinstance(question, Choice), "only a choice opens a step"
    groups = {group["id"]: group["units"] for group in groups_on_offer(question, asked.state)}
    if words[0] not in groups and words[0] not in question.options:
        raise Refused("Someone else is playing just now, so begin by tapping one of your units.")
    if not all(seat.player.commands(asked.state.units[unit]) for unit in groups.get(words[0], ())):
        raise NotYours("Some of that group take their orders from another player.")
    if not (able := offer(view.line, words, view.side, asked.n)["units"]):
        tried = answering.trial(view.log, view.line, words, n=asked.n, side=view.side, player=seat.player)
        if tried.refusal and not answering.must_stand(view.line, tried.progress.events, seat.player):
            raise tried.refusal
        raise Refused("That order cannot wait for its turn. Give one unit or group one order, with no dice.")
    text = order_name(" ".join(words), asked.state.view(question.side))
    orders = [UnitOrder(unit=unit, opening={kind(question): unit}, words=words[1:]) for unit in able]
    plan = HeldPlan(text=text, stream=view.line.stream, n=asked.n, orders=orders)
    return Waiting(seat=seat.name, text=text, plan=plan)


def _hold(shared: SharedGame, order: Waiting) -> None:
    """It is on disk before the seat is told that it was taken."""
    with shared.changing() as kept:
        if not any((one.seat, one.plan, one.passes) == (order.seat, order.plan, order.passes) for one in kept.waiting):
            _check_room(shared, order.seat)
            kept.waiting.append(order)


def _check_room(shared: SharedGame, seat: str) -> None:
    if sum(order.seat == seat for order in shared.record.waiting) >= limits.WAITING_ORDERS:
        raise limits.TooMany(f"A seat may have {limits.WAITING_ORDERS} orders waiting. Cancel one first.")
