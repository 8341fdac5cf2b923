import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.domain.errors import Refused
from hotwash.replays.correction.correct import correct
from hotwash.replays.disputes import notes
from hotwash.replays.disputes.remedies import Remedy, remedy_text
from hotwash.replays.play import answering, branching
from hotwash.replays.play.positions import position
from tests.disputed_games import find, played, raid, return_fire


def texts(log, side=None, name="main", **more):
    return [note["text"] for note in notes.notes(log, log.line(name), side, **more)]


def test_remarks_leave_plays_hashes_alone_and_are_listed_in_order_of_play():
    log = played("move blue-1 c3")
    line, hashes = log.line(), list(log.line().hashes)
    notes.add(log, line, "dispute", "end", "Too far", author="Red")
    notes.add(log, line, "note", 3, "A fine day")
    notes.add(log, line, "bookmark", 5, "Dawn")
    settled = notes.rule(log, line, 1, "It stands", Remedy("stand"), author="Cy")
    assert log.line().hashes == hashes
    assert texts(log) == ["A fine day", "dawn", "Too far"]
    assert position(log, line, "DAWN") == 5
    assert (settled["number"], settled["open"], settled["author"]) == (1, False, "Red")
    assert [(r["author"], r["remedy"]) for r in settled["rulings"]] == [("Cy", "stand")]


@pytest.mark.parametrize("name", ["end", "T3", "t2:combat", "212", "two words", "dawn"])
def test_a_bookmark_cannot_read_as_a_position_or_take_anothers_name(name):
    log = played()
    notes.add(log, log.line(), "bookmark", 2, "dawn")
    with pytest.raises(Refused, match=r"already|cannot be an id"):
        notes.add(log, log.line(), "bookmark", 3, name)
    assert texts(log) == ["dawn"]


def test_a_private_dispute_and_its_ruling_do_not_exist_for_the_other_side():
    log = played()
    with pytest.raises(Refused) as before:
        notes.rule(log, log.line(), 1, "No", side="red")
    notes.add(log, log.line(), "dispute", 3, "Between us", audience=["umpire"], side="blue")
    notes.add(log, log.line(), "note", 3, "Umpire's own", audience=["umpire"])
    with pytest.raises(Refused) as after:
        notes.rule(log, log.line(), 1, "No", side="red")
    assert str(after.value) == str(before.value)
    assert (texts(log, "red"), texts(log, "blue"), len(texts(log))) == ([], ["Between us"], 2)


def test_a_note_on_a_secret_is_as_secret_unless_its_author_says_otherwise():
    log = log_of(generated("dimmetrus")[:300])
    n = find(log.line().events, "unit_placed", seen_by=("insurgents",))
    notes.add(log, log.line(), "note", n, "The sniper")
    notes.add(log, log.line(), "note", n, "Something stirred", audience=["all"])
    asked = notes.add(log, log.line(), "dispute", n, "What was that?", side="coalition")
    assert (asked["story"], asked["audience"]) == (None, None)
    seen = notes.notes(log, log.line(), "coalition")
    assert [(note["text"], note["story"]) for note in seen] == [("Something stirred", None), ("What was that?", None)]


def test_a_dispute_follows_its_corrected_branch_and_a_note_stays_with_its_event():
    log = raid()
    n = return_fire(log)
    notes.add(log, log.line(), "dispute", n, "It was a 4")
    notes.add(log, log.line(), "note", n, "Ouch")
    correct(log, log.line(), n, "1 4", "fixed")
    notes.rule(log, log.line(), "#1", "So it was", Remedy("branch", "fixed"))
    branching.promote(log, log.line("fixed"))
    (dispute,) = notes.notes(log, log.line())
    assert (dispute["branch"], dispute["rulings"][0]["refers_to"]) == ("old-main-1", "fixed")
    assert texts(log, every=True) == ["It was a 4", "Ouch"]


def test_a_reading_as_remedy_is_in_force_from_then_on():
    log = raid()
    played_so_far = len(log.line())
    notes.add(log, log.line(), "dispute", return_fire(log), "Clumps hit on their number")
    notes.rule(log, log.line(), 1, "From now on", Remedy("reading", "Clump-Target = or-less"))
    assert log.line().state(played_so_far).readings["clump-target"] == "under"
    assert log.line().state().readings["clump-target"] == "or-less"


def test_a_remedy_must_point_at_something_real():
    log = played("move blue-1 c3")
    notes.add(log, log.line(), "dispute", "end", "Too far")
    for remedy in Remedy("edit", "3"), Remedy("branch", "nowhere"), Remedy("reading", "a=b"), Remedy("reading", ""):
        with pytest.raises(Refused):
            notes.rule(log, log.line(), 1, "Move it back", remedy)
    answering.umpire(log, log.line(), ["move", "blue-1", "b3"], "Dispute 1")
    edit = str(find(log.line().events, "umpire_edited"))
    rulings = notes.rule(log, log.line(), 1, "Move it back", Remedy("edit", edit))["rulings"]
    assert [remedy_text(ruling) for ruling in rulings] == [f"the umpire's edit at event {edit}"]


def test_a_dispute_follows_the_game_through_undo_and_promote_and_stays_once_settled():
    log = played("move blue-1 c3")
    early = branching.branch(log, log.line(), 3, "early")
    notes.add(log, log.line(), "dispute", "end", "Too far")
    notes.add(log, log.line(), "note", "end", "A long march")
    branching.undo(log, log.line())
    assert [(n["text"], n["open"], n["branch"]) for n in notes.notes(log, log.line())] == [
        ("Too far", True, "undone-1")
    ]
    assert texts(log, name="early") == []
    branching.promote(log, early)
    assert texts(log) == ["Too far"]
    notes.rule(log, log.line(), 1, "It was taken back")
    assert texts(log) == ["Too far"]


def test_a_reading_ruled_from_a_branch_says_where_it_holds():
    log = raid()
    notes.add(log, log.line(), "dispute", return_fire(log), "Clumps hit on their number")
    aside = branching.branch(log, log.line(), len(log.line()), "aside")
    notes.rule(log, aside, 1, "So they do", Remedy("reading", "clump-target=or-less"))

    def said(name):
        return remedy_text(notes.notes(log, log.line(name))[0]["rulings"][0])

    assert said("main") == said("aside") == "clump-target=or-less on aside only, and not on main"
    branching.promote(log, aside)
    assert said("main") == "clump-target=or-less from now on"
