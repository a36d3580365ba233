import re
import runpy

import pytest

from tests.helpers import ROOT


@pytest.mark.parametrize("name", ["cards", "table", "layers"])
def test_the_docs_show_what_the_library_draws(name):
    """If this fails, run `python tools/draw_pictures.py`."""
    draw = runpy.run_path(ROOT / "tools/draw_pictures.py")[name]
    kept = (ROOT / f"docs/images/{name}.svg").read_text("utf-8").strip()
    unseen = re.compile("<desc>.*</desc>", re.S)
    assert unseen.sub("", kept) == unseen.sub("", draw())
