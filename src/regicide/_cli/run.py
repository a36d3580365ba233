"""Running the command line: whatever goes wrong becomes a short message and an exit status."""

import errno
import io
import os
import sys

import typer

import regicide as rg
from regicide._cli.app import app
from regicide._cli.terminal.console import Refusal, Terminal


def run() -> int:
    has_output = sys.stdout is not None
    _prepare_streams()
    terminal = Terminal()
    try:
        if not has_output:
            raise terminal.refusal("no_output")
        return _run(terminal)
    except KeyboardInterrupt:
        return 130
    except Refusal as refusal:
        terminal.complain(str(refusal))
    except rg.RegicideError as error:
        terminal.complain(terminal.cause(error))
    except OSError as error:
        if not _reader_has_left(error):
            terminal.complain(terminal.word("io_failed", cause=terminal.cause(error)))
    finally:
        _drop_unwritable_output()
    return 1


def _run(terminal: Terminal) -> int:
    command = typer.main.get_command(app)
    try:
        status = command(
            sys.argv[1:] or ["--help"], "regicide", standalone_mode=False, obj=terminal
        )
    except typer.Abort:
        return 130
    except Exception as error:
        # Typer has no public name for the base class of its usage errors.
        if not hasattr(error, "format_message"):
            raise
        terminal.complain(error.format_message())
        return 2
    sys.stdout.flush()
    return int(status)


def _prepare_streams() -> None:
    """Give each standard stream a file, and make it UTF-8. A script may start with a mark."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (it stays open)
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            is_script = mode == "r" and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if is_script else "utf-8", errors="replace")


def _reader_has_left(error: OSError) -> bool:
    """Whether the output went to a program like `head`, which has read all that it wants."""
    windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or windows_pipe


def _drop_unwritable_output() -> None:
    """Otherwise Python would try to write it again on its way out, and report the failure."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
