import pytest

from hotwash.domain.errors import Refused
from hotwash.domain.scenarios.files import scenario_data


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("dice = 2d6", 'goes in quotes: dice = "2d6"'),
        ("title = The mill", 'goes in quotes: title = "The mill"'),
        ("sight = Yes", "is written true or false"),
        ("title = \u201cMill\u201d", "not curly ones"),
        ("turns = 5", "column 10)"),
    ],
)
def test_a_common_slip_is_given_its_remedy_and_another_is_not_guessed_at(line, ending):
    with pytest.raises(Refused) as refusal:
        scenario_data(f"turns = 4\n{line}\n", "club.toml")
    assert str(refusal.value).endswith(ending)
