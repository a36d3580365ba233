"""docs/attributes.md lists exactly the public attributes, each with the type that it has."""

import re
from collections.abc import Mapping
from typing import get_type_hints

import pytest

import regicide as rg
from tests.helpers import ROOT

PAGE = (ROOT / "docs" / "attributes.md").read_text("utf-8")
SECTIONS = dict(section.split("\n", 1) for section in PAGE.split("\n## "))


def type_of(kind, name):
    member = getattr(kind, name)
    if isinstance(member, property):
        return get_type_hints(member.fget)["return"]
    return get_type_hints(kind)[name]


@pytest.mark.parametrize(
    ("kind", "titles"),
    [
        (rg.State, ["In both", "Only in a state"]),
        (rg.View, ["In both", "Only in a view"]),
        (rg.Enemy, ["The enemy"]),
    ],
)
def test_the_tables_are_true(kind, titles):
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \|", "".join(SECTIONS[t] for t in titles), re.M)
    listed = {
        name: eval(text.replace("`", "").replace(" or ", " | "), vars(rg) | {"Mapping": Mapping})
        for name, text in rows
    }
    assert listed == {name: type_of(kind, name) for name in dir(kind) if name[0] != "_"}
