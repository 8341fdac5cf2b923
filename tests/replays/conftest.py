import pytest

from tests.replays.whatif import wager


@pytest.fixture
def wagering(monkeypatch):
    wager.install(monkeypatch)
