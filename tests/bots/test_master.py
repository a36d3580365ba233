import random

import attrs
import pytest

import regicide as rg
from regicide._kernel.ai.lines import play_lines
from regicide.bots import expert_bot, master_bot, play_out, simulate
from tests.helpers import expert_game, states_of
from tests.kernel.helpers import backend_at, varied_states
from tools.lockstep import random_rules

pytestmark = pytest.mark.slow


@pytest.fixture
def compiled():
    """Interpreted, one game of the master takes half a minute."""
    return backend_at("compiled", play_lines)


@pytest.mark.long
def test_it_wins_games_that_the_expert_loses(compiled):
    """A sample where there is most to gain. `benchmarks/strength.py` measures it properly."""
    arguments = {"games": 40, "players": 1, "rules": rg.SIMPLIFIED, "seed": "tests"}
    assert simulate(master_bot, **arguments).wins >= simulate(expert_bot, **arguments).wins + 6


@pytest.mark.long
def test_both_speeds_make_the_same_moves(compiled, monkeypatch):
    states = [*varied_states(6, seed=4), *states_of(expert_game(2, 1))[3:-1:16]]
    views = [rg.observe(state, state.turn) for state in states]

    def moves():
        return [master_bot(view, random.Random(number)) for number, view in enumerate(views)]

    fast = moves()
    monkeypatch.setenv("REGICIDE_COMPILE", "0")
    assert moves() == fast != [expert_bot(view, None) for view in views]


def test_it_keeps_its_flips_when_it_can_win_without_them():
    """From here there is a sure win with no flip. The expert of release 1.0.0 flipped anyway."""
    state = rg.from_code("R1I5A8A8gGyrsWnmQTEP7jD6IhUjQzK56kcn438DJuZNlJVq1kUT1U").state
    for seed in range(4):
        assert play_out(state, master_bot, random.Random(seed)).state.medal is rg.Medal.GOLD


def test_it_flips_when_nothing_else_will_do():
    view = rg.observe(rg.position(hands=["2H 3D"], enemy="KS", tavern=["KC QC"], flips_left=1), 0)
    game = play_out(rg.determinize(view, random.Random(0)), master_bot, random.Random(0))
    assert rg.FlipJester() in [move.action for move in game.moves]


def test_it_plays_legally_and_finishes_under_any_rules(compiled):
    rng = random.Random(0)
    endless = rg.Rules(free_yield=True, enemy_attack=(0, 0, 0), enemy_health=(999, 999, 999))
    cases = [random_rules(rng) for _ in range(16)] + [endless] * 2
    cases.append(attrs.evolve(rg.RULEBOOK, hand_limits=(10,) * 4, overpay=True))
    for number, rules in enumerate(cases):
        start = rg.new_game(number % 4 + 1, seed=number, rules=rules)
        assert play_out(start, master_bot, rng).state.is_over
