"""`HOTWASH_DEBUG=1`: tracebacks for the authors of rules."""

import os
import traceback


def trace(error: BaseException) -> None:
    """Print an error's traceback on standard error, if debugging is on."""
    if os.environ.get("HOTWASH_DEBUG", "0") not in ("", "0"):
        traceback.print_exception(error)
