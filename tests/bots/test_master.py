import random

import attrs
import pytest

import regicide as rg
from regicide._kernel.ai.expert import Workspace
from regicide._kernel.ai.games import MASTER, Match, play_match
from regicide._kernel.ai.master import master_move
from regicide._kernel.bits import seed_bits_of
from regicide._kernel.bridge import load_state, network_for, to_action
from regicide._kernel.jit.backend import choose_backend
from regicide.bots import expert_bot, master_bot, play_out, simulate
from tests.helpers import expert_game, states_of
from tests.kernel.helpers import backend_at, varied_states
from tools.lockstep import random_rules

pytestmark = pytest.mark.slow


@pytest.fixture
def compiled():
    """Interpreted, one game of the master takes half a minute."""
    return backend_at("compiled", play_match)


@pytest.mark.long
def test_it_wins_games_that_the_expert_loses(compiled):
    """A sample where there is most to gain. `benchmarks/strength.py` measures it properly."""
    arguments = {"games": 40, "players": 1, "rules": rg.SIMPLIFIED, "seed": "tests"}
    assert simulate(master_bot, **arguments).wins >= simulate(expert_bot, **arguments).wins + 6


def test_it_cannot_peek(compiled):
    """In `simulate` it is handed the real position. It must play as it does from the view."""
    backend, overruled = choose_backend(play_match), 0
    for players in (1, 2, 3, 4):
        for state in states_of(expert_game(players, 0))[:-1:3]:
            view = rg.observe(state, state.turn)
            action = master_bot(view, random.Random(0))
            overruled += action != expert_bot(view, None)
            for twin in (state, rg.determinize(view, random.Random(1))):
                match = backend.struct(Match(*load_state(twin), bots=[MASTER] * 4, max_moves=1))
                rolls = backend.floats([random.Random(0).random()])
                backend.call(play_match, match, backend.network(players), rolls, False)
                assert to_action(match.last_move) == action
    assert overruled >= 5


def test_both_speeds_make_the_same_moves(compiled):
    states = [*varied_states(6, seed=4), *states_of(expert_game(2, 1))[3:-1:16]]
    for number, state in enumerate(states):
        seed_bits = seed_bits_of(random.Random(number).random())
        move = master_move(load_state(state)[0], network_for(state.players), Workspace(), seed_bits)
        assert to_action(move) == master_bot(rg.observe(state, state.turn), random.Random(number))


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
