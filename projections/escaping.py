"""Makes users' text safe to show, in a terminal or in any file that people read."""

import re

_CONTROLS = re.compile("\r\n|[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANKS = {"\t": " ", "\r\n": "\n"}


def escape_controls(text: str) -> str:
    r"""Spell out control and bidirectional characters, as in `\x1b`. Line ends stay, and a tab becomes a space."""
    return _CONTROLS.sub(lambda found: _BLANKS.get(found[0]) or ascii(found[0])[1:-1], text)
