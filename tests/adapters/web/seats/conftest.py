import pytest

from tests.adapters.web.seats.club import Club


@pytest.fixture
def club(folder):
    shared = Club()
    yield shared
    shared.folder.stop()
