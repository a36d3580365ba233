"""What tests in several folders share."""

import ctypes
import importlib.util
import os
import random
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from hypothesis import strategies as st

import regicide as rg
from regicide import testing
from regicide.bots import expert_bot, play_out

ROOT = Path(__file__).parent.parent
EASY = rg.Rules(enemy_health=(4, 6, 8), enemy_attack=(0, 1, 2))


def lacking(reason):
    """Skip for want of a program or a package, except in CI, which must have installed it."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def need_process_pools():
    """Wine loses the empty messages that wake a `ProcessPoolExecutor`, so the pool hangs."""
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        pytest.skip("Python's process pools do not work under Wine")


def need_pettingzoo():
    if not importlib.util.find_spec("pettingzoo"):
        lacking("PettingZoo is not installed: the extras leave it out from Python 3.15 on")


def expert_game(players, seed, **options):
    return play_out(rg.new_game(players, seed=seed, **options), expert_bot, random.Random(0))


def run(*command, input="", env=None, cwd=None):
    """Run a program through pipes, in English and UTF-8 unless `env` says otherwise."""
    return subprocess.run(
        list(map(str, command)), input=input, env=environment(env), cwd=cwd,
        capture_output=True, encoding="utf-8", errors="surrogateescape", timeout=120,
    )  # fmt: skip


def environment(changes=None):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("LANG", "LC_", "COLUMNS", "NO_COLOR", "FORCE_COLOR"))
    }
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return inherited | {"LANG": "C.UTF-8", "TERM": "xterm", "PATH": path} | (changes or {})


def lowest(request):
    return min(request.cards)


def random_game(players, seed, rules=rg.RULEBOOK, dealer=None):
    rng = random.Random(seed)
    game = rg.Game(rg.new_game(players, seed=seed, rules=rules))
    while not game.state.is_over:
        game = game.play(rng.choice(rg.legal_actions(game.state)), dealer=dealer)
    return game


def steps(game):
    """Each move of a game, between the states before and after it."""
    for number, move in enumerate(game.moves):
        yield game.at(number).state, move, game.at(number + 1).state


def states_of(game):
    return [game.at(number).state for number in range(len(game.moves) + 1)]


def seats_of(state):
    return [*range(state.players), None]


def any_action(hand):
    """Actions legal or not, mostly of cards from the hand, so that the later checks are reached."""
    card = testing.cards()
    if hand:
        card = st.one_of(*[st.sampled_from(list(hand))] * 5, card)
    cards = st.lists(card, max_size=5)
    return st.one_of(
        st.builds(rg.Play, cards),
        st.builds(rg.Discard, cards),
        st.builds(rg.PlayJester, card, st.integers(-1, 4)),
        st.sampled_from([rg.Yield(), rg.FlipJester()]),
    )
