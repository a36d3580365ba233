"""The program: its commands, its standard streams and its exit status."""

import errno
import io
import os
import sys
from typing import Annotated

import typer

import regicide as rg
from regicide._cli.play import play
from regicide._cli.replay import replay
from regicide._cli.review import review
from regicide._cli.simulate import simulate
from regicide._cli.solve import solve
from regicide._cli.terminal import CommandError, Terminal

app = typer.Typer(
    help="Play Regicide, the co-operative card game by Badgers from Mars (unofficial).",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (play, replay, review, solve, simulate):
    app.command()(_command)


@app.callback(invoke_without_command=True)
def _show_version(
    version: Annotated[bool, typer.Option("--version", help="Show the release.")] = False,
) -> None:
    if version:
        print(f"regicide {rg.__version__}")
        raise typer.Exit


def run() -> int:
    has_output = sys.stdout is not None
    _prepare_streams()
    terminal = Terminal()
    try:
        if not has_output:
            raise terminal.error("no_output")
        command, words = typer.main.get_command(app), sys.argv[1:] or ["--help"]
        status = command(words, "regicide", standalone_mode=False, obj=terminal)
        sys.stdout.flush()
        return int(status or 0)
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except (CommandError, rg.RegicideError) as error:
        terminal.complain(terminal.cause(error))
    except OSError as error:
        # It is no error that a reader like `head` has left. Windows calls that an invalid argument.
        is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
        if error.filename or not (isinstance(error, BrokenPipeError) or is_windows_pipe):
            terminal.complain(terminal.word("io_failed", cause=terminal.cause(error)))
    except Exception as error:
        # Typer has no public name for the base class of its usage errors.
        if not hasattr(error, "format_message"):
            raise
        terminal.complain(error.format_message())
        return 2
    finally:
        _drop_unwritable_output()
    return 1


def _prepare_streams() -> None:
    """Give each standard stream a file, and make it UTF-8. A script may start with a mark."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (it stays open)
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            is_script = mode == "r" and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if is_script else "utf-8", errors="replace")


def _drop_unwritable_output() -> None:
    """Otherwise Python would try to write it again on its way out, and report the failure."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
