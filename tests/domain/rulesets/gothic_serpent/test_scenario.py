import pytest

from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading

CRASH = loading.built_in("gothic-serpent-crash")
BLOCKS = CRASH.map.blocks


@pytest.mark.parametrize(
    ("key", "value", "fault"),
    [
        ("teams.delta-1.kind", "tank", "teams.delta-1.kind"),
        ("teams.delta-1.at", "hall", "teams.delta-1.at: there is no starting place hall"),
        ("teams.delta-1.weapons", ["laser"], "teams.delta-1.weapons"),
        ("teams.humvee-1.at", "souk-4", "teams.humvee-1.at: a HUMVEE starts in the convoy"),
        ("players.0.teams", ["chalk-1-command"], "players: chalk-1-heavy must belong to one player"),
        ("players.0.teams", ["chalk-9"], "players: there is no team chalk-9"),
        ("players.0.id", "delta", "players: the id delta is used twice"),
        ("air.little_birds", ["super-61"], "air: the id super-61 is used twice"),
        ("air.little_birds", ["done"], "air: the rules use the word done"),
        ("air.little_birds", ["hall"], "the id hall is used twice"),
        ("air.snipers_over", "c4b", "air.snipers_over: there is no street c4b"),
        ("start.convoy", "c5a", "start.convoy: there is no street c5a"),
        ("start.man_down", ["chalk-1-command"] * 2, "start.man_down: chalk-1-command does not start with that many"),
        ("militia.targets", 7, "militia.targets: a room holds one target"),
        ("militia.streets_out", 20, "militia.streets_out: no free street"),
        ("crash.helicopter", "super-62", "crash.helicopter: there is no Black Hawk in the deck called super-62"),
        ("crash.rescue_turn", 1, "crash.rescue_turn: the rescue cannot come before"),
        ("map.exit", "c4b", "map.exit: there is no street c4b"),
        ("map.front.street", "bakara-d", "map.front.street: hall has no wall on bakara-d"),
        ("map.north_south.0.bends", [7], "map.north_south.sinai.bends"),
        ("map.north_south.0.id", "souk", "map.blocks: more than one place is called souk-1"),
        ("map.rooms.2.id", "stay", "map.rooms: the rules use the word stay"),
        ("map.landmarks.c5a.terrain", "palace", "map.terrains: there is no terrain palace"),
        ("map.blocks", "", "map.blocks: 6 east-west roads need 7 rows"),
        ("map.blocks", BLOCKS.replace("aab aabb", "aab aab", 1), "map.blocks: 'aab aabb aaab"),
        ("map.blocks", BLOCKS.replace("aab", "aba", 1), "map.blocks: 'a' in block a1 is not a rectangle"),
        ("map.blocks", BLOCKS.replace("aab", "aa7", 1), "map.blocks: '7' in block a1 is neither"),
        ("map.blocks", BLOCKS.replace("112233", "11ee33"), "map.rooms.2: no block has"),
        (
            "map.blocks",
            BLOCKS.replace("112233", "11ee33").replace("ccb cccc", "ccb 2222"),
            "nobody could get to office",
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_impossible_scenario_is_refused_with_the_key_and_the_cause(key, value, fault):
    with pytest.raises(Refused) as refusal:
        loading.varied(CRASH, {key: value})
    assert fault in str(refusal.value)
