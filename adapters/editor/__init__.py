"""The scenario editor: tools that change a scenario's text, a drawing of it, and trials of its actions."""
