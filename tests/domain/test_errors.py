import pytest

from hotwash.domain.errors import BadKey, must_exist


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("paris", "there is no town paris; known: lobito, mavinga"),
        ("mavinja", "there is no town mavinja; known: lobito, mavinga. Did you mean mavinga?"),
        ("", "there is no town ''; known: lobito, mavinga"),
        ("x" * 1000, f"there is no town '{'x' * 60}...'; known: lobito, mavinga"),
    ],
    ids=["far", "near", "empty", "long"],
)
def test_an_unknown_name_is_shown_with_those_known_and_the_nearest(name, cause):
    with pytest.raises(BadKey) as refusal:
        must_exist("at", "town", [name], ["lobito", "mavinga"])
    assert str(refusal.value) == f"at: {cause}"
