import grimp

PACKAGE = "hotwash.domain.rulesets.gothic_serpent"


def test_the_only_import_cycle_is_that_fire_and_moves_draw_reactions_which_are_actions():
    graph = grimp.build_graph("hotwash.domain", cache_dir=None)
    in_a_cycle = {
        module.removeprefix(f"{PACKAGE}.")
        for module in graph.find_descendants(PACKAGE)
        if graph.find_upstream_modules(module) & graph.find_downstream_modules(module)
    }
    assert in_a_cycle == {"fire", "react", "orders", "militia", "movement", "take_down"}
