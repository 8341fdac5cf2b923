import pytest

from hotwash.adapters.testing.commands import hotwash


@pytest.mark.parametrize("flags", ["", "--same-dice"])
def test_a_branchs_reason_is_kept_from_a_side_though_the_branch_has_no_secret_of_its_own(folder, flags):
    hotwash("new g.hotwash --scenario dimmetrus --seed 2")
    hotwash("auto g.hotwash --turns 1")
    hotwash(f"branch g.hotwash early --at 2 --why CANARY --reading first-fire=always-insurgents {flags}")
    assert "CANARY" in hotwash("branches g.hotwash --json").out
    for command in "branches {}", "audit {} --branch early", "log {} --branch early", "diff {} main early":
        assert "CANARY" not in hotwash(f"{command.format('g.hotwash')} --as coalition --json").out


def test_status_says_that_seeded_dice_can_be_foreseen(folder):
    hotwash("new g.hotwash --scenario freeform --seed 1")
    assert "can foresee them" in hotwash("status g.hotwash").out
