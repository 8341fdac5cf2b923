"""However a seeded game's records are altered, other dice on its main line are refused or named."""

import random
from collections import Counter

import pytest

from hotwash.domain.errors import Damaged, Refused
from hotwash.replays.disputes.audit import audit
from hotwash.replays.exchange.importing import import_copy, import_whole
from hotwash.replays.log.verify import verify
from hotwash.replays.play import answering
from tests.forging import CHANCE, KINDS, Forger, copy_of, honest_game

REFUSED = "refused"
SEED = 1
"""A game with cards, in which every kind of forgery changes a die."""


def dice(line):
    return [getattr(event, "faces", None) or event.card for event in line.events if isinstance(event, CHANCE)]


def is_among(part, whole):
    return whole[: len(part)] == part


def warnings_of_audit(log):
    found = audit(log, log.line())
    listed = (item for key in ("edits", "typed", "forks", "keys", "carried") for item in found[key])
    return {
        found["opening_code"],
        *((item["n"], item["text"]) for item in listed),
        *((finding["n"], finding["kind"]) for finding in found["findings"]),
        *(("typed", n) for n in found["dice"]["typed"]),
    }


def warnings_of_import(ours, theirs):
    try:
        found = import_copy(copy_of(ours), copy_of(theirs)) if ours else import_whole(theirs)
    except Refused:
        return {REFUSED}
    main = found["lines"][0]
    return {*main["cautions"], *(text for text in main["checks"] if text.startswith(("Not checked", "The scenario")))}


def check(seed, forgeries):
    """Returns how many forgeries changed a die, by kind, and how many games had a card."""
    chance, tally = random.Random(seed), Counter()
    early, honest = honest_game(chance)
    parted = copy_of(early)
    answering.umpire(parted, parted.line(), ["marker", "smoke", "1"], "Test")
    routes = {
        "audit": warnings_of_audit,
        "continuation": lambda log: warnings_of_import(early, log),
        "fork": lambda log: warnings_of_import(parted, log),
        "new file": lambda log: warnings_of_import(None, log),
    }
    said = {route: warnings(honest) for route, warnings in routes.items()}
    assert not any(audit(honest, honest.line(name))["findings"] for name in honest.journal.names)
    assert not any(text == REFUSED or "fails the audit" in str(text) for told in said.values() for text in told)
    thrown = [dice(honest.line(name)) for name in honest.journal.names]
    tally["cards"] = sum(event.type == "card_drawn" for event in honest.line().events)
    for kinds in forgeries(chance):
        try:
            forged = Forger(honest, chance).forged(kinds, len(early.line()))
        except Damaged:
            continue
        if verify(forged.rows()).findings or is_among(dice(forged.line()), thrown[0]):
            continue
        tally.update(kinds)
        # Dropping an honest undo or correction goes back to dice that were truly thrown, and leaves less to say.
        goes_back = any(is_among(dice(forged.line()), line) for line in thrown)
        for route, warnings in routes.items():
            told = warnings(forged)
            assert told != said[route] if goes_back else told - said[route], (seed, kinds, route)
    return tally


@pytest.mark.slow
def test_each_kind_of_forgery_is_refused_or_named_and_honest_games_are_never_accused():
    # A record changed at random seldom changes a die, but it may disguise a change.
    tally = check(SEED, lambda _: [["thrown_rolls", kind] if kind.startswith("any_") else [kind] for kind in KINDS])
    assert set(tally) == {*KINDS, "cards"}


@pytest.mark.long
@pytest.mark.parametrize("seed", range(100, 140))
def test_the_same_holds_of_many_games_and_of_forgeries_of_several_kinds_at_once(seed):
    check(seed, lambda chance: [chance.sample(KINDS, size) for size in (1, 2, 3) * 10])
