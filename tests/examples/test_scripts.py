import sys

import pytest

import regicide as rg
from examples.monte_carlo_bot import monte_carlo_bot
from regicide.bots import random_bot, simulate
from tests.helpers import ROOT, expert_game, run


def example(name, *arguments, typed):
    lines = "".join(f"{line}\n" for line in typed)
    done = run(
        sys.executable,
        ROOT / "examples" / name,
        *arguments,
        input=lines,
        env={"PYTHONPATH": str(ROOT)},
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_console_plays_a_whole_game(players):
    game = expert_game(players, 7)
    typed = ["?", "nonsense", "discard AC", *(move.action for move in game.moves)]
    output = example("console.py", players, 7, typed=typed)
    assert "'nonsense'" in output
    assert "nothing to pay" in output
    story, code = output.split("Share code: ")
    assert story.endswith(
        f"{rg.describe(game.state.outcome)}\nEnemies defeated: {game.state.defeated}. Seed: 7\n"
    )
    assert rg.from_code(code) == game


@pytest.mark.slow
def test_console_plays_an_offer_by_its_label():
    shown = example("console.py", 1, 7, "tests.cli.wizard:RULES", typed=["?", "do zap_key"])
    assert "On offer: Stash, [b]Fire ball\n" in shown
    assert ("takes 10 damage" in shown, "Charges = 2" in shown) == (True, True)
    assert "_key" not in shown


@pytest.mark.slow
def test_the_search_bot_beats_chance():
    search, chance = (simulate(bot, games=4, players=2) for bot in (monte_carlo_bot, random_bot))
    assert search.mean_defeated > chance.mean_defeated + 1
