"""The command on a pseudo-terminal, as a person would run it."""

import os
import re
import select
import signal
import subprocess
import time

import pytest

from tests.cli.running import PROGRAM
from tests.helpers import environment


class OnTerminal:
    def __init__(self, *arguments, env=None):
        if not hasattr(os, "openpty"):
            pytest.skip("this system has no pseudo-terminals")
        self.fd, theirs = os.openpty()
        self.process = subprocess.Popen(
            [*PROGRAM, *map(str, arguments)], stdin=theirs, stdout=theirs, stderr=theirs,
            env=environment(env), start_new_session=True,
        )  # fmt: skip
        os.close(theirs)
        self.output, self.seen, self.deadline = b"", 0, time.monotonic() + 120

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def expect(self, *texts):
        """Wait for one of the texts, and return all that came since the last wait, up to it."""
        pattern = re.compile("|".join(map(re.escape, texts)).encode())
        while not (found := pattern.search(self.output, self.seen)):
            assert self.read(), self.output
        start, self.seen = self.seen, found.end()
        return self.output[start : self.seen].decode()

    def interrupt(self):
        """Ctrl-C goes to the command and to all of its own children."""
        time.sleep(0.3)  # readline misses a signal that comes just as it shows the prompt
        os.killpg(self.process.pid, signal.SIGINT)

    def type(self, line):
        os.write(self.fd, f"{line}\n".encode())

    def finish(self):
        """Wait for the end, and return the exit status."""
        while self.read():
            pass
        assert b"Traceback" not in self.output
        return self.process.wait(60)

    def read(self):
        assert time.monotonic() < self.deadline, self.output
        try:
            if select.select([self.fd], [], [], 0.2)[0]:
                chunk = os.read(self.fd, 65536)
                self.output += chunk
                return bool(chunk)
        except OSError:  # how Linux says that the other end has closed
            return False
        return True
