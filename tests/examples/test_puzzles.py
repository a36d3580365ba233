import random
import sys

import pytest

import regicide as rg
from examples.puzzles import find_puzzle
from tests.analysis.test_endings import plain_search
from tests.helpers import ROOT, run
from tests.svg.pictures import title_of


@pytest.mark.slow
def test_a_puzzle_has_one_solution_and_checks_the_answer(tmp_path):
    state, solution = find_puzzle(2, random.Random("7"))
    assert plain_search(state, 2) == ((solution, 2),)
    assert len(rg.observe(state, 0).pools[0].cards) == 2  # their order is not known
    wrong = next(action for action in rg.legal_actions(state) if action != solution)
    command = [sys.executable, ROOT / "examples/puzzles.py", "--seed", "7", "--plays", "2"]
    done = run(*command, input=f"nonsense\nyield\n{wrong}\n{solution}\n", cwd=tmp_path)
    _, unknown, illegal, not_sure, right = done.stdout.split("First move: ")
    assert "'nonsense'" in unknown
    assert "yield" in illegal
    assert not_sure.startswith("That is not sure to win")
    assert right.startswith("Right!")
    assert title_of((tmp_path / "puzzle.svg").read_text("utf-8")).startswith("Regicide table")
    assert f"The solution: {rg.describe(solution)}." in run(*command, cwd=tmp_path).stdout
