from hotwash.domain.scenarios import loading

CRASH = loading.built_in("gothic-serpent-crash")


def test_the_city_is_seven_blocks_square_with_a_street_beside_each():
    city = CRASH.city
    assert len(CRASH.map.drawn) == 7 * 7
    assert len(city.streets) == 2 * 6 * 7
    assert all(len(streets) == 6 for streets in city.edges.values())
