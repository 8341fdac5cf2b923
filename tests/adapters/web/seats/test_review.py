"""A seat reads the umpire's review and retries its mistakes, but only once the game is over."""

import pytest

from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.web.jobs import GONE
from tests.adapters.web.blunders import WALKED_AWAY, race
from tests.adapters.web.seats.club import GAME

pytestmark = pytest.mark.slow


def finished(club, client, path, **body):
    """The address of a job that has ended, and its result."""
    handle = client.post(f"api/{path}", json=body).json()
    club.folder.session(GAME).jobs.get(handle["job"])._thread.join()
    address = f"api/jobs/{handle['job']}?token={handle['token']}"
    return address, client.get(address).json()["result"]


def test_a_review_and_its_ratings_are_for_seats_only_while_the_game_is_over(club, monkeypatch, folder):
    club.add(race(monkeypatch, folder, WALKED_AWAY))
    umpire, blue, red = (club.seat(name).client for name in ("umpire", "blue", "red"))
    umpires_job, found = finished(club, umpire, "review", games=400)
    at = found["mistakes"][0]["at"]
    assert blue.get("api/review").json()["analysis"] == found
    blues_job, rating = finished(club, blue, "rating", at=at, words="c2", better="c2")
    assert rating["verdict"] == "best"
    assert blue.get(umpires_job).json()["refused"] == red.get(blues_job).json()["refused"] == GONE
    assert blue.post("api/rating", json={"at": at, "words": "c2", "games": 33}).is_client_error

    hotwash(f"undo {GAME} --why Slip")
    replies = [blue.get(path) for path in ("api/review", f"api/retry?at={at}", blues_job)]
    replies.append(blue.post("api/rating", json={"at": at, "words": "c2"}))
    assert [reply.status_code for reply in replies] == [403] * 4
