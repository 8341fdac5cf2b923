"""The sensible bot's timetable: how long the house may take, and where the convoy must be driving to."""

from functools import cached_property

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.gothic_serpent import carrying, crash, take_down
from hotwash.domain.rulesets.gothic_serpent.convoy import LEAVE
from hotwash.domain.rulesets.gothic_serpent.scenario import Raid
from hotwash.domain.rulesets.gothic_serpent.units import convoy_street, on_foot, teams

TURNS_TO_MUSTER = 3
"""What the teams need to get from their posts into the convoy."""
SPARE_TURNS = 3
"""Over a turn for each street of the drive out. With these, the Move dice fail the convoy once in a thousand games."""
MEN_FOR_A_SPARE_TURN = (1, 4, 10)
"""Each spare turn that is spent adds more risk than the last, so it takes more men to be worth waiting for."""
NEAR = 2
"""In steps."""


class Timetable:
    """The turns that are left, and what there is still time for."""

    def __init__(self, view: State, raid: Raid) -> None:
        self.view, self.raid, self.city = view, raid, raid.city
        self.convoy = convoy_street(view)
        self.pick_up = raid.map.front.street
        self.turns_left = raid.turns - view.turn + 1
        self.turns_in_hand = self.turns_left - self._drive_out(self.pick_up)
        """The turns left before the convoy must set off from the pick-up."""

    @cached_property
    def walking(self) -> list[Unit]:
        return [team for team in teams(self.view) if on_foot(team)]

    @cached_property
    def rooms_to_clear(self) -> list[str]:
        view = self.view
        searched = view.markers.words(take_down.SEARCHED)
        unfound = "occupied" in view.markers.words("_house")
        occupied = {unit.place for unit in view.units.values() if "wanted" in unit.traits}
        return [room for room in self.city.rooms if (room in occupied if room in searched else unfound)]

    @cached_property
    def withdrawing(self) -> bool:
        return not self.rooms_to_clear or self.turns_in_hand <= TURNS_TO_MUSTER or self.convoy is None

    @cached_property
    def rescue(self) -> str | None:
        """The street of the hindmost man at or near the wreck, if the convoy has time to fetch him and come back."""
        mark = self.view.marked.get(crash.SITE)
        if not (mark and mark.place and self.convoy):
            return None
        wreck, home = self.city.board.distances(mark.place), self.city.board.distances(self.pick_up)
        places = [team.at for team in self.walking] + [
            man.place for man in carrying.uncollected(self.view) if man.place
        ]
        out_there = [place for place in places if wreck[place] <= NEAR and wreck[place] <= home[place]]
        if not out_there:
            return None
        street = self.street_by(max(out_there, key=home.__getitem__))
        return street if self.city.steps(self.convoy, street) + home[street] <= self.turns_in_hand + 1 else None

    @cached_property
    def convoy_goal(self) -> str:
        """The crash; the pick-up, until all are aboard or time is up; then the way out, past any men who lie there."""
        if self.rescue:
            return self.rescue
        city, here = self.city, self.convoy or self.pick_up
        uncollected = [man.place for man in carrying.uncollected(self.view) if man.place and man.place != here]
        men = sum(team.strength for team in self.walking if city.steps(self.pick_up, team.at) <= NEAR)
        grace = sum(men >= enough for enough in MEN_FOR_A_SPARE_TURN)
        if (not self.withdrawing or self.walking) and self.turns_in_hand + grace > 0:
            return self.pick_up
        for place in uncollected:
            street = self.street_by(place)
            # For a man indoors, a team must alight, walk in, collect him, walk out and board.
            halt = 0 if street == place else 2 * city.steps(street, place) + 3
            if city.steps(here, street) + halt + self._drive_out(street) <= self.turns_left + 1:
                return street
        return LEAVE

    def street_by(self, place: str) -> str:
        """The place if it is a street, or else the nearest street."""
        return next(near for near in self.city.board.distances(place) if near in self.city.streets)

    def _drive_out(self, street: str) -> int:
        """Leaving the city is one street more."""
        return self.city.steps(street, self.city.exit) + 1 + SPARE_TURNS
