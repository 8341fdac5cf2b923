"""What-ifs about plans. What a plan did is read from the events of its games."""

from functools import cache
from itertools import takewhile

import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain.errors import Refused
from hotwash.replays.disputes.audit import audit
from hotwash.replays.play import answering
from hotwash.replays.play.positions import position
from hotwash.replays.whatif.alternatives import save_run, whatif
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import Trial
from hotwash.replays.whatif.summary import plan_lines
from hotwash.replays.whatif.trials import position_at, read_trial
from tests.replays.whatif import wager

CONVOY = "until t6: convoy stay; from t6: convoy leave"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def raid():
    log = new_log("gothic-serpent", 5)
    answering.do(log, log.line(), "front front back back")
    return log


@cache
def raid_line():
    return raid().line()


def play(line, text, until=None, n=None, side=None, run=1):
    """One game of a plan, up to the start of a turn."""
    n = n or len(line)
    trial = read_trial(line, n, Trial(position_at(line, n, side), assign_bots(line.opening), 1, side=side), text)
    return trial.play(line.referee, run, until and (lambda state: state.turn >= until))


def by_turn(events, kind, turn=1, **fields):
    for event in events:
        turn = event.turn if event.type == "turn_started" else turn
        if event.type == kind and all(getattr(event, key) == value for key, value in fields.items()):
            yield turn, event


def bets(text, games=4, words=""):
    line = wager.game(words).line()
    return whatif(line, len(line), [text], games)


@pytest.mark.usefixtures("wagering")
@pytest.mark.parametrize(
    ("plan", "turns"),
    [
        ("t3: safe", [3]),
        ("Turn 3: safe", [3]),
        ("now: safe", [1]),
        ("t3:movement: safe", [3]),
        ("until t3: safe", [1, 2]),
        ("from t8: safe", [8, 9, 10]),
        ("from t4 until t6: safe", [4, 5]),
        ("safe; t10: safe;", [1, 10]),
        ("t2: fold; until t4: safe", [1, 3]),
    ],
)
def test_an_order_is_given_in_the_turns_that_its_time_names(plan, turns):
    played = play(wager.game().line(), plan)
    assert [turn for turn, _ in by_turn(played.events, "choice_made", choice="safe")] == turns


@pytest.mark.slow
@pytest.mark.usefixtures("wagering")
def test_an_order_that_needs_a_roll_is_given_in_the_games_that_rolled_it():
    (result,) = bets("until t10: safe; t10: double press", 60)["results"]
    pressed = sum(bar["games"] for bar in result["histogram"] if bar["lead"] in (37, -63))
    safe, double = result["plan"]
    assert (safe["given"], safe["times_given"], safe["times_due"], safe["reasons"]) == (60, 540, 540, [])
    assert 20 < double["given"] == pressed < 40
    assert sum(reason["games"] for reason in double["reasons"]) == 60 - pressed
    assert f"Given in {pressed} of 60 games ({pressed / 60:.0%}). Why not: " in plan_lines(result)[1]


@pytest.mark.usefixtures("wagering")
def test_a_later_edit_is_made_in_its_turn_and_shifts_the_dice_of_no_other():
    line = wager.game().line()
    tries = ["now: safe; t4: safe", "now: safe; t4: safe; t4: umpire points blue 7; umpire: points Blue 1"]
    (compared,) = whatif(line, len(line), tries, 8)["comparisons"]
    assert (compared["low"], compared["high"]) == (8, 8)
    assert [turn for turn, _ in by_turn(play(line, tries[1]).events, "umpire_edited")] == [1, 4]


@pytest.mark.usefixtures("wagering")
def test_a_wide_gap_in_too_few_games_is_not_put_down_to_the_dice():
    line = wager.game().line()
    text = whatif(line, len(line), ["now: safe", "now: fold"], 3)["text"]
    assert "+43.0 against" in text
    assert text.endswith("but 3 games are too few to judge by. Play at least 8.")


@pytest.mark.usefixtures("wagering")
def test_the_verdict_warns_of_a_plan_that_mostly_did_not_happen():
    found = bets("t1: double press; t2: double press; t3: double press", 40)
    lacking = 40 - min(part["given"] for part in found["results"][0]["plan"])
    assert lacking >= 20
    assert f"could not all be played in {lacking} of 40 games, so its figures say little" in found["text"]
    assert "But" not in bets("t2: safe")["text"]


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("t19: convoy stay", "ends with turn 18"),
        ("t0: convoy stay", "turn 0 is over"),
        ("t3:suport: convoy stay", "Did you mean support"),
        ("from t6 until t6: convoy stay", "turn 6 is not after turn 6"),
        ("on turn six: convoy stay", "is not a time"),
        ("t6:", "Say who does what"),
        ("t6: convoy", "The convoy needs something to do"),
        ("t6: convoy fire", "takes only one of these: stay, to PLACE, leave"),
        ("t6: convoy to hall then leave", "can leave only from National Street A"),
        slow("t6: convy stay", "no unit or group 'convy'. Did you mean convoy"),
        ("t6: convoy to natonal-a", "no place 'natonal-a'. Did you mean national-a"),
        ("t6: convoy to", "Say to which place"),
        ("t6: convoy to National Street", "could mean any of these"),
        ("t6: clump-1 stay", "the rules play Militia"),
        slow("now: chalk-4 hodl", "any of 20 trial games. 'hodl' was not among the choices for Chalk 4 .*mean hold"),
        slow("now: Convoy Command move", "aboard the convoy, and must alight first"),
        ("from t2: umpire remove delta-1", "An edit is made once"),
        ("umpire: move chalk-9 hall", "no unit in play called 'chalk-9'"),
        ("umpire: move Chalk 9 hall", "no unit or group 'Chalk 9'"),
        slow("t6: chalk 9 fire", "no unit or group 'chalk 9'"),
        ("umpire: Chalk 4 starts here", "as in umpire: move Chalk 4 to PLACE"),
        ("umpire: mvoe chalk-4 hall", "Did you mean move"),
        ('umpire: change delta-1 name="Old', "never closed"),
    ],
)
def test_a_bad_part_is_refused_by_name_with_its_cause(part, cause):
    line = raid_line()
    with pytest.raises(Refused, match=cause) as refusal:
        whatif(line, len(line), [f"now: delta-4 hold; {part}"], 1_000_000)
    assert f'at "{part}"' in str(refusal.value)


@pytest.mark.slow
def test_the_convoy_waits_until_turn_6_and_then_drives_on_until_it_is_out():
    line = raid_line()
    played = play(line, CONVOY)
    moves = list(by_turn(played.events, "unit_moved", unit="humvee-1"))
    steps = [line.opening.map.distances("national-a")[move.place] for _, move in moves]
    assert next(by_turn(play(line, "", 6).events, "unit_moved", unit="humvee-1"))[0] < 6 <= moves[0][0]
    assert steps == sorted(set(steps), reverse=True)
    assert (steps[-1], played.state.gone["humvee-1"].fate) == (0, "extracted")


@pytest.mark.slow
@pytest.mark.parametrize("run", [1, 2, 3])
def test_the_convoy_keeps_going_without_its_commander_or_its_lead_vehicle(run):
    played = play(
        raid_line(), "t6: umpire remove convoy-command; t7: umpire remove humvee-1; from t6: convoy leave", 14, run=run
    )
    routes = [order for turn, order in by_turn(played.events, "choice_made", topic="route") if turn >= 6]
    assert {order.by for order in routes} == {"person"}
    assert "stay" not in [order.choice for order in routes]
    assert played.state.gone["humvee-2"].fate == "extracted"
    assert (played.parts[2].arrived, played.parts[2].finished) == (True, True)


@pytest.mark.slow
def test_a_later_edit_may_name_a_unit_that_has_yet_to_arrive():
    line = new_log("gothic-serpent", 5).line()
    assert "delta-4" not in line.state().units
    played = play(line, "t2: umpire move Delta 4 to Olympic Street C", 3)
    assert [(turn, edit.words) for turn, edit in by_turn(played.events, "umpire_edited")] == [
        (2, ("move", "delta-4", "olympic-c"))
    ]
    with pytest.raises(Refused, match="no place 'nowhere'"):
        whatif(line, len(line), ["t2: umpire move delta-4 nowhere"])


@pytest.mark.usefixtures("wagering")
def test_a_plan_in_plain_english_is_refused_with_the_way_to_write_one():
    with pytest.raises(Refused, match='A later order is written "from t6: UNIT to PLACE"'):
        bets("fold on turn 6")


def test_an_edit_moves_the_convoy_with_all_aboard():
    state = raid_line().state().copy()
    played = play(raid_line(), "umpire: move the convoy olympic-c", 2)
    for event in takewhile(lambda event: event.type != "choice_made", played.events):
        state.apply(event)
    column = [unit for unit in state.units.values() if unit.kind == "humvee" or unit.id == "convoy-command"]
    assert {unit.place for unit in column} == {"olympic-c"}
    assert state.units["convoy-command"].traits["aboard"] == "convoy"


@pytest.mark.parametrize("order", ["chalk-4 to national-d", "Chalk 4 move National Street D"])
def test_a_group_heads_for_a_place_from_its_turn_on(order):
    played = play(raid_line(), f"until t2: chalk-4 stay; from t2: {order}", 4)
    steps, first = raid_line().opening.map.distances("national-d"), len(raid_line()) + 1
    ordered = [
        (turn, move)
        for turn, move in by_turn(played.events, "unit_moved")
        if move.unit.startswith("chalk-4") and played.events[move.cause - first].type == "choice_made"
    ]
    assert {turn for turn, _ in ordered} == {2, 3}
    assert len({move.unit for _, move in ordered}) == 4
    assert all(steps[move.place] <= steps[move.origin] for _, move in ordered)
    assert min(steps[move.place] for _, move in ordered) < steps["hawlwadig-4"]


def test_chalk_4_starts_elsewhere_and_an_edit_may_build_on_the_last():
    plan = 'umpire: move Chalk 4 Olympic Street C; umpire: place x us ranger hall; umpire: change x name="A; B"; done'
    played = play(raid_line(), plan, 2)
    edits = [" ".join(edit.words) for _, edit in by_turn(played.events, "umpire_edited")]
    assert edits[:4] == [f"move chalk-4-{team} olympic-c" for team in ("command", "heavy", "alpha", "bravo")]
    assert played.state.anyone("x").name == "A; B"
    assert next(by_turn(played.events, "choice_made"))[1].choice == "done"


@pytest.mark.slow
def test_a_saved_game_of_a_plan_is_that_game_and_audits_clean():
    log = raid()
    found = whatif(
        log.line(), len(log.line()), [f"umpire: move chalk-4 olympic-c; t3: umpire remove super-64; {CONVOY}"], 2
    )
    saved = save_run(log, log.line(), found, 0, "best", "kept")
    assert saved["vp"]["us"] == log.line("kept").state().vp["us"] == found["results"][0]["runs"]["best"]["lead"]
    assert "super-64" in log.line("kept").state().gone
    assert audit(log, log.line("kept"))["findings"] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "side", "unit", "goal"),
    [
        ("angola", "communist", "fapla-21", "e10"),
        ("dimmetrus", "coalition", "alpha-1a", "teahouse"),
        ("space-marines", "marines", "sarge", "y8"),
        ("st-nazaire", "british", "campbeltown", "zone-c"),
        ("frontier", "west", "foresters", "silver-hill"),
        ("quatre-bras", "french", "husson", "f4"),
    ],
)
def test_in_every_rule_set_a_unit_stays_and_then_heads_for_a_place(scenario, side, unit, goal):
    log = log_of(generated(scenario))
    line, plan = log.line(), f"until t2: {unit} stay; from t2: {unit} to {goal}"
    found = whatif(line, position(log, line, "t1"), [plan], 1, side)
    save_run(log, line, found, 0, "best", "kept")
    kept = log.line("kept")
    moves = [(turn, move) for turn, move in by_turn(kept.events, "unit_moved", unit=unit) if move.origin]
    steps = line.opening.map.distances(goal)
    assert moves[0][0] >= 2
    assert steps[moves[0][1].place] < steps[moves[0][1].origin]
    assert kept.state().over
    assert audit(log, kept)["findings"] == []


def test_a_side_cannot_tell_a_hidden_unit_from_none_by_an_order_or_an_edit():
    log = log_of(generated("frontier"))
    line, n = log.line(), position(log, log.line(), "t1")
    hidden = next(unit.id for unit in line.state(n).units.values() if not unit.is_seen_by("west"))

    def refusal(plan, unit):
        with pytest.raises(Refused) as refused:
            whatif(line, n, [plan.format(unit)], 1, "west")
        return str(refused.value).replace(unit, "X")

    for plan in ("now: {} stay", "umpire: reveal {}", "t2: umpire remove {}", "umpire: place {} west rangers ashdown"):
        assert refusal(plan, hidden) == refusal(plan, hidden[:-1] + "q")
