"""Where the `regicide` command starts.

This module is outside the package so that it runs before the package is imported. Ctrl-C during
those imports then ends the program quietly, instead of printing a traceback.
"""

import _thread
import os
import signal
import sys
import threading


def main() -> None:
    usual = signal.getsignal(signal.SIGINT)
    # An import may swallow a KeyboardInterrupt, or turn it into another error, so none is raised.
    at_once = usual if usual is signal.SIG_IGN else lambda *_: os._exit(130)
    signal.signal(signal.SIGINT, at_once)
    from regicide._cli import load

    run = load()
    sys.unraisablehook = _repeat_lost_ctrl_c
    try:
        signal.signal(signal.SIGINT, usual)
        status = run()
        signal.signal(signal.SIGINT, at_once)
    except KeyboardInterrupt:  # it came just before or after the command could catch it
        status = 130
    sys.exit(status)


def _repeat_lost_ctrl_c(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception in a finalizer or a callback from C. Numba's compiler has both."""
    if lost.exc_type is KeyboardInterrupt:
        threading.Timer(0.02, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)


if __name__ == "__main__":
    main()
