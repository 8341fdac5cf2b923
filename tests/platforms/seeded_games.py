"""The receipt of a seeded game of each scenario. As a program, it prints them for another platform to compare with."""

import json
import tempfile
from pathlib import Path

from hotwash.adapters.testing.commands import hotwash
from hotwash.domain.registry import scenario_names


def receipt(scenario, folder):
    """The last event's number and hash, which covers every event before it. The journal's part is random."""
    game = Path(folder, f"{scenario}.hotwash")
    hotwash("new", game, "--scenario", scenario, "--seed", 1, "--option", "all")
    return hotwash("auto", game, "--json").json()["receipt"].rpartition("-")[0]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps({scenario: receipt(scenario, folder) for scenario in scenario_names()}))
