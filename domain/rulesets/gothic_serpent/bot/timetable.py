"""The sensible bot's timetable: how long the house may take, and where the convoy must be driving to."""

from functools import cached_property

from hotwash.domain.kit import Casualty, State, Unit
from hotwash.domain.rulesets.gothic_serpent import carrying, crash
from hotwash.domain.rulesets.gothic_serpent.convoy import LEAVE
from hotwash.domain.rulesets.gothic_serpent.scenario import Raid
from hotwash.domain.rulesets.gothic_serpent.units import SEARCHED, convoy_street, on_foot, teams

TURNS_TO_MUSTER = 3
"""What the teams need to get from the house into the convoy."""
SPARE_SEATS = 4
"""Kept for men who fall on the way out."""
SPARE_TURNS = 3
"""Over a turn for each street of the drive out, for bad Move and Call Support dice."""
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
    def teams(self) -> list[Unit]:
        return teams(self.view)

    @cached_property
    def walking(self) -> list[Unit]:
        return [team for team in self.teams if on_foot(team)]

    @cached_property
    def in_need(self) -> list[Casualty]:
        return carrying.in_need(self.view)

    @cached_property
    def uncollected(self) -> list[str]:
        """The place of each man who lies uncollected."""
        return [man.place for man in self.in_need if man.place]

    @cached_property
    def rooms_to_clear(self) -> list[str]:
        view = self.view
        searched = view.markers.words(SEARCHED)
        unfound = "occupied" in view.markers.words("_house")
        occupied = {unit.place for unit in view.units.values() if "wanted" in unit.traits}
        return [room for room in self.city.rooms if (room in occupied if room in searched else unfound)]

    @cached_property
    def withdrawing(self) -> bool:
        return not self.searching or self.turns_in_hand <= 1

    @cached_property
    def searching(self) -> bool:
        """A target is worth the convoy's spare turns, so Delta stays in the house after the Rangers have set off.

        It is not worth them where a convoy that is late counts as left behind, with everyone in it.
        """
        spare = 0 if self.raid.score.still_in_city is None else SPARE_TURNS
        return bool(self.rooms_to_clear and self.convoy) and self.turns_in_hand + spare > TURNS_TO_MUSTER

    @cached_property
    def passengers(self) -> dict[str, Unit]:
        """The teams on foot that have a seat waiting: escorts of prisoners first, then Delta, leaders and bearers."""
        if not self.convoy:
            return {}
        seats = carrying.free_seats(self.view, self.raid) - SPARE_SEATS
        carriers = [man.carrier for man in self.in_need]
        escorts = {man.carrier for man in self.in_need if man.status == "prisoner"}
        steps, to_exit = self.city.board.distances(self.convoy), self.city.board.distances(self.city.exit)

        def claim(team: Unit) -> tuple[bool, bool, bool, int]:
            return team.id not in escorts, team.kind == "ranger", "leader" not in team.traits, team.strength

        found = {}
        for team in sorted(self.walking, key=claim):
            needed = team.strength + carriers.count(team.id)
            ahead = self.withdrawing and steps[team.at] > 1 and to_exit[team.at] < to_exit[self.pick_up]
            if needed <= seats + (SPARE_SEATS if team.id in escorts else 0) and not ahead:
                found[team.id] = team
                seats -= needed
        return found

    @cached_property
    def rescue(self) -> str | None:
        """The street of the hindmost man at or near the wreck, if the convoy has time to fetch him and come back."""
        mark = self.view.marked.get(crash.SITE)
        if not (mark and mark.place and self.convoy):
            return None
        wreck, home = self.city.board.distances(mark.place), self.city.board.distances(self.pick_up)
        places = [team.at for team in self.walking] + self.uncollected
        out_there = [place for place in places if wreck[place] <= NEAR and wreck[place] <= home[place]]
        if not out_there:
            return None
        street = self.street_by(max(out_there, key=home.__getitem__))
        return street if self.city.steps(self.convoy, street) + home[street] <= self.turns_in_hand + 1 else None

    @cached_property
    def convoy_goal(self) -> str:
        """The crash; the pick-up, until its passengers are aboard; any men who lie out; the last team; the exit."""
        if self.rescue:
            return self.rescue
        city, here = self.city, self.convoy or self.pick_up
        uncollected = [place for place in self.uncollected if place != here]
        men = sum(team.strength for team in self.passengers.values() if city.steps(self.pick_up, team.at) <= NEAR)
        grace = sum(men >= enough for enough in MEN_FOR_A_SPARE_TURN)
        if self.searching or (men and self.turns_in_hand + grace > 0):
            return self.pick_up
        for place in uncollected if uncollected and carrying.free_seats(self.view, self.raid) > 0 else ():
            street = self.street_by(place)
            # For a man indoors, a team must alight, walk in, collect him, walk out and board.
            halt = 0 if street == place else 2 * city.steps(street, place) + 3
            if city.steps(here, street) + halt + self._drive_out(street) <= self.turns_left + 1:
                return street
        to_exit = city.board.distances(city.exit)
        streets = [self.street_by(team.at) for team in self.walking]
        in_time = [
            street for street in streets if city.steps(here, street) + self._drive_out(street) <= self.turns_left + 1
        ]
        return max(in_time, key=to_exit.__getitem__, default=LEAVE)

    def street_by(self, place: str) -> str:
        """The place if it is a street, or else the nearest street."""
        return next(near for near in self.city.board.distances(place) if near in self.city.streets)

    def _drive_out(self, street: str) -> int:
        """Leaving the city is one street more."""
        return self.city.steps(street, self.city.exit) + 1 + SPARE_TURNS
