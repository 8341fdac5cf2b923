import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, so that commands can name files as a user would."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
