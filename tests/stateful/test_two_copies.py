"""Two copies of a game, each with two writers, are played, rewound, annotated and mailed, beside a simple model."""

import shutil
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from hotwash.adapters import api
from tests.stateful import model
from tests.stateful.model import Act

PLAYERS = ("ann", "bob")

players, sides, writers = st.sampled_from(PLAYERS), st.sampled_from(model.SIDES), st.integers(0, 1)
numbers = st.integers(2, 9).map(str)
picks = st.integers(0, 7)
"""An index into whatever there is to choose from by then."""
seats = st.tuples(players, writers, picks)
"""Whose copy, which of its writers, and which of its lines."""
changes = st.builds(Act, st.just("points"), sides, numbers, st.booleans()) | st.builds(
    Act, st.just("move"), st.sampled_from(list(model.START)), st.sampled_from(["c3", "d4", "e5"]), st.booleans()
)


def pick(options, index):
    return options[index % len(options)]


class TwoCopies(RuleBasedStateMachine):
    def __init__(self, seed):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.copies = {player: model.Copy() for player in PLAYERS}
        self.writers, self.unchecked = {}, set()
        self.names = (f"name-{k}" for k in count(1))
        with api.new(self.path("ann"), "freeform", seed=seed) as game:
            game.do("points blue 1")
        shutil.copy(self.path("ann"), self.path("bob"))
        for player, copy in self.copies.items():
            copy.lines["main"].append(Act("points", "blue", "1"))
            self.writers[player] = [api.Game(self.path(player), author=player) for _ in range(2)]

    def teardown(self):
        for pair in self.writers.values():
            for game in pair:
                game.close()
        shutil.rmtree(self.folder)

    def path(self, player):
        return self.folder / f"{player}.hotwash"

    def sit(self, seat):
        """The open game on the seat's line, the model's lines, and the name of that line."""
        player, writer, index = seat
        lines = self.copies[player].lines
        name = pick(["main", *lines], index)
        self.unchecked.add(player)
        return self.writers[player][writer].on(name), lines, name

    @rule(seat=seats, act=changes)
    def order_or_edit(self, seat, act):
        game, lines, name = self.sit(seat)
        if model.places(lines[name]).get(act.subject) == act.value:
            return
        if act.by_umpire:
            game.umpire(act[:3], why="Agreed at the table")
        else:
            game.do(act[:3])
        lines[name].append(act)

    @rule(seat=seats, side=sides, faces=st.sampled_from(["roll", "4 2"]))
    def roll(self, seat, side, faces):
        game, lines, name = self.sit(seat)
        game.do(f"roll {side} 2d6 {faces}")
        lines[name].append(Act("roll", side, "2d6"))

    @rule(seat=seats, number=numbers)
    def both_writers_answer_one_question(self, seat, number):
        game, lines, name = self.sit(seat)
        rival = self.writers[seat[0]][1 - seat[1]].on(name)
        receipt = rival.status()["receipt"]
        game.do(f"points red {number}", expect=receipt)
        with pytest.raises(api.Stale):
            rival.do("points blue 100", expect=receipt)
        lines[name].append(Act("points", "red", number))

    @rule(seat=seats)
    def undo(self, seat):
        game, lines, name = self.sit(seat)
        if not lines[name]:
            with pytest.raises(api.Refused, match="nothing to undo"):
                game.undo("A slip")
            return
        lines[game.undo("A slip")["undone"]["kept_as"]] = lines[name]
        lines[name] = lines[name][:-1]

    @rule(seat=seats, back=picks, same_dice=st.booleans())
    def branch(self, seat, back, same_dice):
        game, lines, name = self.sit(seat)
        if acts := lines[name]:
            # Each act is one step.
            back %= len(acts)
            at = game.log(type="step_ended")[-1 - back]["n"]
            game.branch(new := next(self.names), at=at, same_dice=same_dice)
            lines[new] = acts[: None if same_dice else len(acts) - back]

    @rule(seat=seats, which=picks, number=numbers)
    def correct(self, seat, which, number):
        game, lines, name = self.sit(seat)
        acts = list(lines[name])
        scores = [k for k, act in enumerate(acts) if act.verb == "points" and not act.by_umpire]
        if scores:
            asked = [entry["n"] for entry in game.log(type="choice_made") if entry["topic"] == "number"]
            k, n = pick(list(zip(scores, asked, strict=True)), which)
            game.correct(n, number, name=(new := next(self.names)))
            acts[k] = acts[k]._replace(value=number)
            lines[new] = acts

    @rule(seat=seats)
    def promote(self, seat):
        game, lines, name = self.sit(seat)
        if name != "main":
            lines[game.promote(name)["kept_as"]], lines["main"] = lines["main"], lines.pop(name)

    @rule(seat=seats, kind=st.sampled_from(["note", "bookmark", "dispute"]))
    def remark(self, seat, kind):
        game, _, _ = self.sit(seat)
        getattr(game, kind)("end", text := next(self.names))
        self.copies[seat[0]].notes.add(text)

    @rule(player=players)
    def reopen(self, player):
        for game in self.writers[player]:
            game.close()
        self.writers[player] = [api.Game(self.path(player), author=player) for _ in range(2)]
        self.unchecked.add(player)

    @rule(player=players)
    def try_to_replace(self, player):
        with pytest.raises(api.Refused, match="is open"):
            api.new(self.path(player), "freeform", force=True)
        self.unchecked.add(player)

    @rule(pair=st.permutations(PLAYERS))
    def mail(self, pair):
        sender, receiver = pair
        theirs, ours, letter = self.copies[sender], self.copies[receiver], self.folder / "letter.jsonl"
        self.writers[sender][0].export(letter, force=True)
        arrived = api.import_(letter, self.path(receiver))["lines"]
        assert theirs.lines.keys() <= {line["name"] for line in arrived}
        for line in arrived:
            acts, home = theirs.lines.get(line["name"]), line["kept_as"]
            if line["outcome"] == "duplicate":
                assert acts is None or home not in ours.lines or model.begins_with(ours.lines[home], acts)
            elif acts is None:
                ours.lines.pop(home, None)
            else:
                assert model.begins_with(acts, ours.lines.get(home, [])), "an import only ever adds to a line"
                ours.lines[home] = list(acts)
        ours.notes |= theirs.notes
        assert not api.import_(letter, self.path(receiver))["changed"], "the same letter again changes nothing"
        self.unchecked.add(receiver)

    @invariant()
    def a_fresh_reader_finds_all_that_was_acknowledged_and_nobody_is_accused(self):
        while self.unchecked:
            player = self.unchecked.pop()
            assert api.verify(self.path(player))["findings"] == []
            with api.Game(self.path(player)) as reader:
                for name, acts in self.copies[player].lines.items():
                    game = reader.on(name)
                    board = game.show()
                    assert board["vp"] == model.points(acts), name
                    assert {u["id"]: u["place"] for u in board["units"]}.items() >= model.places(acts).items(), name
                    assert [entry["side"] for entry in game.log(type="dice_rolled")] == model.rolls(acts), name
                    assert game.audit()["findings"] == [], name
                notes = {note["text"] for branch in reader.branches() for note in reader.on(branch["name"]).notes()}
                assert notes == self.copies[player].notes


@pytest.mark.parametrize(
    ("seed", "games", "steps"),
    [
        pytest.param(1, 6, 20, marks=pytest.mark.slow),
        *(pytest.param(seed, 60, 40, marks=pytest.mark.long) for seed in (1, None)),
    ],
)
def test_no_mix_of_commands_loses_a_move_or_accuses_an_honest_game(seed, games, steps):
    chosen = settings(
        max_examples=games,
        stateful_step_count=steps,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: TwoCopies(seed), settings=chosen)
