"""The language that --lang names: one of ours, or a file."""

import regicide as rg
from regicide._cli.options.paths import expanded
from regicide._cli.terminal.console import Terminal


def read_language(name: str, terminal: Terminal) -> str:
    """Return the code of the language."""
    if name.lower().endswith(".toml"):
        try:
            return rg.add_language(expanded(name))
        except OSError as error:
            raise terminal.refusal("cannot_read", path=name, cause=terminal.cause(error)) from None
    if not (known := rg.languages(name)):
        raise terminal.refusal("bad_lang", choices=", ".join(rg.languages()), value=repr(name))
    return known[0]
