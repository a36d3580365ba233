"""A running program that answers each line with one line. It can always be ended."""

import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from subprocess import PIPE
from typing import IO, Any

# The most that is kept of an answer, and of what the program wrote to standard error.
_ANSWER_BYTES, _ERROR_BYTES = 10_000, 2000
# How long a program gets to end by itself, after its input has been closed.
_GRACE_SECONDS = 1.0
# The length of one wait for an answer. On Windows, Ctrl-C cannot break a wait.
_WAIT_SECONDS = 0.1
# The guard waits for the end of its input, and then kills its process group.
_GUARD = ["/bin/sh", "-c", "read line; kill -s KILL 0"]
_ONE_LINE = "It must write one line for each decision, and anything else to standard error"
# The inputs of all programs and guards.
_INPUTS: weakref.WeakSet[Any] = weakref.WeakSet()


def _close_inputs() -> None:
    """While a forked process holds a copy of an input, the reader does not see that input end."""
    for pipe in _INPUTS:
        pipe.close()


if hasattr(os, "register_at_fork"):  # Windows and browsers cannot fork
    os.register_at_fork(after_in_child=_close_inputs)


class Fault(Exception):
    """What a program did wrong, as the end of a sentence that begins with its name."""


class Process:
    """Threads read and write the program's pipes, so that no wait is longer than the timeout.

    Except on Windows, the program shares a process group with a *guard*. So the program and its
    children end even if this process is killed.
    """

    def __init__(self, command: Sequence[str]) -> None:
        self.owner = os.getpid()
        self._guard = None
        if sys.platform != "win32":
            self._guard = subprocess.Popen(_GUARD, bufsize=0, stdin=PIPE, process_group=0)
            _INPUTS.add(self._guard.stdin)
        try:
            self._program = subprocess.Popen(
                command,
                bufsize=0,  # a buffer has a lock, which a forked process could wait for in vain
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                process_group=self._guard.pid if self._guard else None,
            )
        except (OSError, ValueError) as error:
            self._kill_group()
            raise Fault(f"could not be started: {getattr(error, 'strerror', error)}") from None
        _INPUTS.add(self._program.stdin)
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._write, args=[self._program.stdin], daemon=True).start()
        self._output = _Reader(self._program.stdout, _ANSWER_BYTES)
        self._errors = _Reader(self._program.stderr, _ERROR_BYTES)

    def ask(self, question: bytes, timeout: float) -> bytes:
        """Send one line, and return the line that answers it."""
        output, waited = self._output, 0.0
        with output.changed:
            if output.data.strip():
                raise Fault(f"floods its output: it wrote when it was not asked. {_ONE_LINE}")
            self._questions.put(question + b"\n")
            while b"\n" not in output.data.lstrip() and len(output.data) < _ANSWER_BYTES:
                if output.has_ended:
                    raise Fault(self._how_it_ended())
                if self._has_used_terminal():
                    raise Fault(
                        "was stopped by the system, because it tried to use the terminal."
                        " It must read only its standard input, and cannot ask a person anything"
                    )
                if waited > timeout:
                    raise Fault(
                        f"hangs: it gave no answer within the timeout of {timeout:g} s."
                        " It must end each answer with a newline and flush it."
                        " If it is only slow, give it a longer timeout"
                    )
                start = time.monotonic()
                output.changed.wait(_WAIT_SECONDS)
                # A far longer wait means that this process was stopped, as by Ctrl-Z.
                waited += min(time.monotonic() - start, 2 * _WAIT_SECONDS)
            answer = bytes(output.data)
            output.data.clear()
        if len(answer) >= _ANSWER_BYTES:
            raise Fault(f"floods its output: it wrote {_ANSWER_BYTES:,} bytes or more. {_ONE_LINE}")
        if (lines := answer.strip().count(b"\n") + 1) > 1:
            raise Fault(f"floods its output: it answered with {lines} lines. {_ONE_LINE}")
        return answer.strip()

    def end(self) -> str:
        """End the program, and return the end of what it wrote to standard error."""
        self._questions.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self._program.wait(_GRACE_SECONDS)
        finally:
            self._kill_group()
            self._program.kill()
            self._program.wait()
        self._errors.join(_GRACE_SECONDS)
        return self._errors.data.decode(errors="replace")

    def _how_it_ended(self) -> str:
        try:
            return f"exited with status {self._program.wait(_GRACE_SECONDS)} before it answered"
        except subprocess.TimeoutExpired:
            return "closed its output before it answered"

    def _has_used_terminal(self) -> bool:
        """The system then stops the program's whole process group, and so the guard too."""
        if sys.platform != "win32" and self._guard:
            with suppress(ChildProcessError):
                _, status = os.waitpid(self._guard.pid, os.WNOHANG | os.WUNTRACED)
                stopped_by = os.WIFSTOPPED(status) and os.WSTOPSIG(status)
                return stopped_by in (signal.SIGTTIN, signal.SIGTTOU)
        return False

    def _kill_group(self) -> None:
        if sys.platform != "win32" and self._guard:
            with self._guard, suppress(OSError):
                os.killpg(self._guard.pid, signal.SIGKILL)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # if the program has exited, `ask` tells that
            while rest := self._questions.get():
                while rest:
                    rest = rest[pipe.write(rest) :]


class _Reader(threading.Thread):
    """Reads a pipe to its end, and keeps only the last bytes."""

    def __init__(self, pipe: IO[bytes] | None, most: int) -> None:
        super().__init__(daemon=True)
        assert pipe is not None
        self._pipe, self._most = pipe, most
        self.data, self.has_ended, self.changed = bytearray(), False, threading.Condition()
        self.start()

    def run(self) -> None:
        with self._pipe:
            while not self.has_ended:
                chunk = self._pipe.read(1 << 16)
                with self.changed:
                    self.data += chunk
                    del self.data[: -self._most]
                    self.has_ended = not chunk
                    self.changed.notify()
