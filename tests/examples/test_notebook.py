"""To refresh the saved outputs: `jupyter execute --inplace examples/analysis.ipynb`."""

import re

import pytest

from tests.helpers import ROOT
from tests.svg.pictures import title_of


@pytest.mark.slow
def test_the_notebook_runs_and_draws_a_game_a_view_and_a_review(tmp_path):
    nbformat, nbclient = pytest.importorskip("nbformat"), pytest.importorskip("nbclient")
    notebook = nbformat.read(ROOT / "examples/analysis.ipynb", as_version=4)
    [setup] = [cell for cell in notebook.cells if "GAMES = 200 " in cell.source]
    setup.source = setup.source.replace("GAMES = 200 ", "GAMES = 20 ")  # to be quick
    where = {"metadata": {"path": tmp_path}}
    nbclient.NotebookClient(notebook, timeout=600, resources=where).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    titles = [title_of(output.data["image/svg+xml"]) for output in outputs if "data" in output]
    assert [title.split(".")[0] for title in titles] == [
        "Regicide table",
        "Regicide table",
        "The chance of winning, move by move",
    ]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    printed = "".join(output.get("text", "") for output in outputs)
    assert re.search(r"\d+% \(\d+% to \d+%\)  (Play|Discard|Yield)", printed)
    assert re.search(r"The change is between [-+][\d.]+ and [-+][\d.]+ points", printed)
    assert printed.count("SeatStats(") == 2
