"""Standard input and output, made to behave alike on every system."""

import codecs
import errno
import io
import os
import sys


def set_encodings() -> None:
    """Pipes and files carry UTF-8, unless PYTHONIOENCODING says otherwise. What cannot be encoded is spelt out."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            errors = _fall_back_on(stream.encoding) if stream is sys.stdin else "backslashreplace"
            stream.reconfigure(encoding=stream.encoding if chosen else "utf-8", errors=errors)


def is_closed_pipe(error: BaseException | None) -> bool:
    """Whether the reader has had enough, as `head` does. Windows calls that an invalid argument."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform.startswith("win"))


def discard_output() -> None:
    """Python flushes standard output as it exits, and would meet the closed pipe again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fall_back_on(encoding: str) -> str:
    """Register a handler that reads undecodable bytes in the system's own encoding, and return its name."""

    def decode(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeDecodeError)
        return error.object[error.start : error.end].decode(encoding, "replace"), error.end

    codecs.register_error("hotwash-system", decode)
    return "hotwash-system"
