"""The table's settings: who rolls for each side, which sides bots play, and the standing answers.

They are kept in the journal, so they hold on every branch and for every writer. `table_words.py` applies them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict, get_args

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice, Draw, Question
from hotwash.domain.errors import Refused, listing, quoted, unknown
from hotwash.domain.maps.names import PlaceNames
from hotwash.domain.model import is_word, known, plain, remark, titled
from hotwash.domain.state import State
from hotwash.projections.phrases import capital, group_name, spaced, word_name
from hotwash.projections.views import seen
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER, SettingsChanged, StandingAnswer
from hotwash.replays.log.lines import Line
from hotwash.replays.play import answering, names
from hotwash.replays.play.bots import BOTS
from hotwash.replays.play.groups import by_stem
from hotwash.replays.play.plans import Plan
from hotwash.replays.play.standing import ALWAYS, ANY, BOT, NEVER, kind_of
from hotwash.replays.play.table_words import TableWords
from hotwash.replays.play.words import ROLL, split

NONE = "none"
"""In place of a bot, or of a side's dice: take that setting away."""

DICE_MODES: tuple[ev.DiceMode, ...] = get_args(ev.DiceMode)


class Standing(TypedDict):
    """A standing answer. `id` is what drops it, and `text` says it in names."""

    id: str
    side: str
    who: str
    kind: str
    answer: str
    text: str


class Settings(TypedDict):
    dice: dict[str, ev.DiceMode]
    """Who rolls for every side, whether that was set for the side or for the whole game."""
    bots: dict[str, str]
    standing: list[Standing]


def settings(log: GameLog, line: Line, side: str | None = None) -> Settings:
    """The settings in force. A side is shown only its own standing answers."""
    now, view = log.journal.settings, line.state(side=side)
    return {
        "dice": {
            name: now.dice.get(name, "engine" if name in now.bots else line.opening.dice)
            for name in line.opening.rulebook.sides
        },
        "bots": dict(now.bots),
        "standing": [
            {
                "id": _id(s),
                "side": s.side,
                "who": s.who,
                "kind": s.kind,
                "answer": s.answer,
                "text": standing_text(s, view),
            }
            for s in now.standing
            if side in (None, s.side)
        ],
    }


def change(
    log: GameLog,
    line: Line,
    *,
    dice: Mapping[str, str] | None = None,
    bots: Mapping[str, str] | None = None,
    standing: Iterable[str] = (),
    drop: Iterable[str] = (),
    author: str = GAME_MASTER,
    side: str | None = None,
    plan: Plan | None = None,
) -> answering.Played:
    """Change the settings, and play on until a person is needed. With a bot on every side, that is to the end.

    `dice` gives sides `engine`, `typed` or `all-typed`, and `bots` gives them `sensible` or `random`. `none` unsets.
    Each of `standing` is `WHO KIND ANSWER`, as `chalk-2 react always`: see `standing_offers`. `drop` has their ids, or
    `all`. A `side` may change only what is its own, or belongs to a side that runs by rule.
    Play goes on by `plan`, the last `Played.plan`, where that has a say.
    """
    dice, bots = check_choices(line.opening.rulebook.sides, dice or {}, bots or {})
    if others := [name for name in (*dice, *bots) if name not in answering.own_seats(line, side)]:
        raise Refused(
            f"Only the umpire may change who plays or rolls for {line.opening.rulebook.sides[others[0]].name}."
        )
    added = [_read(line, text, side) for text in ([standing] if isinstance(standing, str) else standing)]
    dropped, author = split(drop), remark(author, "author")

    def entries() -> list[SettingsChanged]:
        now = log.journal.settings
        kept = _without(now.standing, dropped, side)
        fields: dict[str, Any] = {
            "dice": {name: mode for name, mode in {**now.dice, **dice}.items() if mode != NONE},
            "bots": {name: bot for name, bot in {**now.bots, **bots}.items() if bot != NONE},
            "standing": tuple({_id(given): given for given in (*kept, *added)}.values()),
        }
        if all(getattr(now, name) == value for name, value in fields.items()):
            return []
        entry = SettingsChanged(author=author, **fields)
        # Settings under which the game could never stop are refused here, before they are kept.
        answering.play_on(line, TableWords((), line, entry))
        return [entry]

    log.record(entries)
    return answering.resume(log, log.line(line.name), plan, side)


def check_choices(
    sides: Iterable[str], dice: Mapping[str, str], bots: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """Dice and bots by side, as ids, or a refusal. Call it before making a new game that is to have them."""
    every = list(sides)
    if not (isinstance(dice, Mapping) and isinstance(bots, Mapping)):
        raise Refused("Give dice and bots by side, as in {'blue': 'random'}.")
    return (
        {known("side", name, every): known("kind of dice", mode, (*DICE_MODES, NONE)) for name, mode in dice.items()},
        {known("side", name, every): known("bot", bot, (*BOTS, NONE)) for name, bot in bots.items()},
    )


def side_dice(line: Line, usual: str | None, dice: Mapping[str, str], side: str | None) -> dict[str, str]:
    """These dice, with the `usual` ones for every other side that `side` may speak for."""
    return (dict.fromkeys(answering.own_seats(line, side), usual) if usual is not None else {}) | dict(dice)


def opening_dice(sides: Iterable[str], usual: str, dice: Mapping[str, str]) -> tuple[ev.DiceMode, dict[str, str]]:
    """For a new game whose sides differ: the `dice` to start it with, and those to `change` straight afterwards.

    The game starts with the most that anyone types. So set-up waits for their dice, and the audit expects them.
    """
    wanted = dict.fromkeys(sides, known("kind of dice", usual, DICE_MODES))
    wanted |= {name: mode for name, mode in dice.items() if mode != NONE}
    most = next(mode for mode in reversed(DICE_MODES) if mode in wanted.values())
    return most, {name: mode for name, mode in wanted.items() if mode != most}


def standing_offers(question: Question | None, state: State) -> dict[str, str]:
    """Standing answers that would settle a question like this one: the words for `change`, each with its text.

    The text is `Who: What they do`, and everyone is offered the same answers.
    """
    if question is None:
        return {}
    view = state.view(question.side)
    own = view.units_of(question.side)
    options = question.options if isinstance(question, Choice) else ()
    about = [unit.id for unit in own if unit.id == question.unit or (not question.unit and unit.id in options)]
    groups = [group["id"] for group in by_stem(own) if set(about) & set(group["units"])]
    words = [word for word in options if word not in view.units and word not in view.opening.map.places]
    if not isinstance(question, Choice):
        answers = [ROLL]
    elif about and not question.unit:
        answers = [ALWAYS, *([NEVER] if len(words) == 1 else []), BOT]
    else:
        answers = [*words, BOT]
    said = {
        ALWAYS: "Always pick them",
        NEVER: "Never pick them",
        BOT: "Let the bot choose",
        ROLL: "Let the engine draw" if isinstance(question, Draw) else "Let the engine roll",
    }
    whose = {question.side: "All of " + _name(view, question.side)} | {who: _name(view, who) for who in groups + about}
    return {
        f"{who} {kind_of(question)} {answer}": f"{name}: {said.get(answer) or titled(answer)}"
        for who, name in whose.items()
        for answer in answers
    }


def _read(line: Line, text: str, side: str | None) -> StandingAnswer:
    words, view = [plain(word) for word in split(text)], line.state(side=side)
    owners = _owners(view, side)
    everyone = PlaceNames(owners)
    for who in owners:
        everyone.add(who, _name(view, who))
    named = names.longest(words[:-2], everyone.matches)
    if len(words) < 3 or not is_word(words[-1]):
        raise Refused(f"{quoted(text)} is not a standing answer. Say who, to what, and what: chalk-2 react always.")
    if named is None or named.length != len(words) - 2:
        raise unknown("unit, group or side" + (f" of {side}" if side else ""), " ".join(words[:-2]), owners)
    if len(named.ids) > 1:
        raise Refused(f"{quoted(' '.join(words[:-2]))} could mean any of these: {listing(named.ids)}. Say which.")
    (who,), (kind, answer) = named.ids, words[-2:]
    rule, _, topic = kind.partition("/")
    asked = [event for _, event in seen(line.events, side) if isinstance(event, ev.ChoiceMade)]
    topics = [] if topic else [ANY, *dict.fromkeys(choice.topic for choice in asked)]
    known("kind of question", rule, [*topics, *view.opening.rulebook.rules])
    return StandingAnswer(side=owners[who], who=who, kind=kind, answer=answer)


def _owners(view: State, side: str | None) -> dict[str, str]:
    """The side of each unit, group and side that may be given a standing answer."""
    owners: dict[str, str] = {}
    sides = [side] if side else list(view.opening.rulebook.sides)
    for name in sides:
        units = view.units_of(name)
        owners |= dict.fromkeys([*(group["id"] for group in by_stem(units)), *(unit.id for unit in units)], name)
    return {name: name for name in sides} | {who: owner for who, owner in owners.items() if who not in sides}


def _without(standing: Sequence[StandingAnswer], ids: Sequence[str], side: str | None) -> list[StandingAnswer]:
    own = [_id(given) for given in standing if side in (None, given.side)]
    dropped = {known("standing answer", word, [*own, "all"]) for word in ids}
    return [given for given in standing if _id(given) not in (own if "all" in dropped else dropped)]


def _id(given: StandingAnswer) -> str:
    """A new answer replaces the one with its id. Who steps forward, what they choose and who rolls are separate."""
    part = {ROLL: ":dice", ALWAYS: ":who", NEVER: ":who"}.get(given.answer, "")
    return f"{given.who}:{given.kind}{part}"


def _name(view: State, who: str) -> str:
    sides, unit, names = view.opening.rulebook.sides, view.anyone(who), (one.name for one in view.units.values())
    return sides[who].name if who in sides else unit.name if unit else group_name(who, names)


def standing_text(given: StandingAnswer, view: State) -> str:
    """As in `Chalk 2: the action is always Hold, under the rule “US teams act”`."""
    first, _, topic = given.kind.partition("/")
    rule = view.opening.rulebook.rules.get(first)
    chosen = spaced(topic or ("answer" if rule or first == ANY else first))
    said = {
        ALWAYS: "always picked",
        NEVER: "never picked",
        BOT: f"the bot chooses the {chosen}",
        ROLL: "the engine rolls",
    }
    answer = said.get(given.answer) or f"the {chosen} is always {capital(word_name(view, given.answer))}"
    scope = f", under the rule “{rule.title}”" if rule else ", whatever the question" * (first == ANY)
    return f"{_name(view, given.who)}: {answer}{scope}"
