"""The built-in rule sets. Each registers through the `hotwash.rulesets` entry point."""
