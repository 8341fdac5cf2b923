from hotwash.adapters.web.seats.permissions import GAME_ROUTES
from hotwash.adapters.web.seats.sharing import GAME_PREFIX


def test_every_route_of_a_game_names_a_permission_and_nothing_else_does(club):
    paths = {path: verbs for path, verbs in club.app.openapi()["paths"].items() if path.startswith(GAME_PREFIX)}
    routes = {f"{verb.upper()} {path.removeprefix(GAME_PREFIX)}" for path, verbs in paths.items() for verb in verbs}
    assert routes == GAME_ROUTES.keys(), "Name each new route in adapters/web/seats/permissions.py."
