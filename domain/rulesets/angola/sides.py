"""The two sides, and the factions that fight for each."""

from typing import Final, Literal, TypeAlias

SideId: TypeAlias = Literal["communist", "anti-communist"]
Faction: TypeAlias = Literal["fapla", "cuba", "swapo", "east-bloc", "unita", "sadf", "cia"]

COMMUNIST: Final = "communist"
ANTI_COMMUNIST: Final = "anti-communist"
SIDES: Final[tuple[str, ...]] = (COMMUNIST, ANTI_COMMUNIST)

ENEMY: Final[dict[str, str]] = {COMMUNIST: ANTI_COMMUNIST, ANTI_COMMUNIST: COMMUNIST}
PLAYER: Final[dict[str, str]] = {COMMUNIST: "the Communist player", ANTI_COMMUNIST: "the Anti-Communist player"}
SIDE_OF: Final[dict[str, str]] = {
    **dict.fromkeys(("fapla", "cuba", "swapo", "east-bloc"), COMMUNIST),
    **dict.fromkeys(("unita", "sadf", "cia"), ANTI_COMMUNIST),
}
FACTION_NAMES: Final[dict[str, str]] = {
    "fapla": "FAPLA",
    "cuba": "Cuba",
    "swapo": "SWAPO",
    "east-bloc": "the East Bloc",
    "unita": "UNITA",
    "sadf": "the SADF",
    "cia": "the CIA",
}
FIRST_FACTION: Final[dict[str, str]] = {COMMUNIST: "fapla", ANTI_COMMUNIST: "unita"}
"""Whose a unit is if the umpire placed it and named no faction."""


def player(side: str) -> str:
    """The side's player, to open a sentence."""
    return "T" + PLAYER[side][1:]
