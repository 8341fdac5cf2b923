"""`python -m hotwash.adapters.testing RULESET [--long] [PYTEST ARGUMENTS]`: the conformance suite for one rule set."""

import os
import sys
from importlib.util import find_spec

from hotwash.domain import registry
from hotwash.domain.errors import Refused

USAGE = "Usage: python -m hotwash.adapters.testing RULESET [--long] [PYTEST ARGUMENTS]"


def main(words: list[str]) -> int | str:
    """Returns pytest's exit code, or what to complain of."""
    if not words or words[0].startswith("-"):
        return USAGE
    if find_spec("pytest") is None:
        return "The conformance suite needs pytest. Install it with: pip install pytest"
    try:
        registry.ruleset(words[0])
    except Refused as refusal:
        return str(refusal)
    import pytest

    os.environ["HOTWASH_RULESETS"] = words[0]
    return pytest.main(
        [
            *("--pyargs", f"{__package__}.conformance", "--import-mode=importlib", "--tb=short"),
            *("-o", "markers=long\nslow", "-m", "" if "--long" in words else "not long"),
            *(word for word in words[1:] if word != "--long"),
        ]
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
