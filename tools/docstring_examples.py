"""A Griffe extension for the docs site: it shows each `>>>` example of a docstring as code."""

import re
from typing import Any

import griffe

# An example starts with a prompt, and goes on until an empty line.
EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)


class FenceExamples(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)
