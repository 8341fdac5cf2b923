"""What the rules said in a position."""


def said(game, rule):
    """The sentence of the last result under this rule."""
    return [event.text for event in game.events if event.type == "rule_applied" and event.rule == rule][-1]
