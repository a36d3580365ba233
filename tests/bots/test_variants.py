"""`simulate`, `play_out` and the master under variants."""

import random
import sys

import pytest

import regicide as rg
from examples.variants.campaign import Veterans
from examples.variants.house_rules import RULES
from regicide._kernel.ai.games import play_match
from regicide._search import games
from regicide.bots import (
    casual_bot,
    expert_bot,
    master_bot,
    play_out,
    random_bot,
    simulate,
    warm_up,
)
from regicide.variants import Castle, Mulligan, Stronger, Trait, Variant
from tests.bots.test_simulate import played_out
from tests.helpers import need_process_pools, run
from tests.kernel.helpers import backend_at, both_speeds, need_numba

SHORT = [Castle("JH QS KC KD"), Stronger("QS KD", health=7, attack=-3)]
SET_UP = [
    rg.Rules(variants=SHORT),
    rg.Rules(variants=[*SHORT, Veterans(rg.CardSet("JC KS"))]),
    rg.Rules(hand_limits=(3,) * 4, enemy_attack=(1, 2, 3), variants=[*SHORT, Mulligan()]),
]
IN_PLAY = [rg.Rules(variants=[*SHORT, Trait(armor=2, mill=3, no_combos=True)]), RULES]


class Faulty(Variant):
    name = "faulty_at_a_queen"

    def on_reveal(self, turn):
        if turn.view.enemy.card.rank is rg.Rank.QUEEN:
            raise KeyError("oops")


@pytest.mark.slow
@both_speeds
@pytest.mark.parametrize("rules", SET_UP)
def test_a_game_with_set_up_variants_is_played_in_the_kernel(speed, rules, monkeypatch):
    backend_at(speed, play_match)
    if speed == "interpreted":
        monkeypatch.setenv("REGICIDE_COMPILE", "0")
    for bots in ([casual_bot], [random_bot, expert_bot]):
        arguments = {"games": 8, "players": len(bots), "rules": rules, "seed": "v"}
        expected = played_out(bots, **arguments)
        with monkeypatch.context() as patch:
            patch.delattr(games, "_ask")
            assert simulate(bots, **arguments) == expected
        assert len(expected.defeated) == 5


@pytest.mark.slow
@pytest.mark.parametrize("rules", IN_PLAY)
def test_a_variant_in_play_is_never_ignored(rules):
    for bots in ([casual_bot], [random_bot, expert_bot, random_bot]):
        arguments = {"games": 3, "players": len(bots), "rules": rules, "seed": "v"}
        assert simulate(bots, **arguments) == played_out(bots, **arguments)
    wall = rg.Rules(variants=[Trait(armor=999)])
    assert simulate(expert_bot, games=3, players=2, rules=wall).defeated[0] == 3


def test_a_win_is_the_last_count():
    rules = rg.Rules(variants=[Castle("KS"), Stronger(health=-999)])
    report = simulate(expert_bot, games=5, players=1, rules=rules)
    assert (report.defeated, report.wins, report.mean_defeated) == ((0, 5), 5, 1)


def test_a_hook_that_fails_is_not_blamed_on_the_bot():
    rules = rg.Rules(enemy_health=(1, 1, 1), variants=[Faulty()])
    message = r"^The rules failed at move \d+ of the game with seed '0/\d+'.*faulty.*on_reveal"
    with pytest.raises(rg.RegicideError, match=message):
        simulate(random_bot, games=10**6, players=1, rules=rules)


@pytest.mark.slow
def test_the_master_looks_ahead_under_a_variant():
    """The last enemy overwhelms everyone, unless a certain card defeated the one before it."""

    class Ambush(Variant):
        name = "ambush"

        def on_play(self, turn, cards):
            turn.remember("safe", int(safe in cards))

        def owed(self, view, amount):
            return amount if view.defeated < 11 else 0 if view.memory.get("kill") else 999

        def on_defeat(self, turn, card, exact):
            turn.remember("kill", turn.view.memory["safe"])

    # The two plays look alike to the expert, so only a search can prefer each in its turn.
    for safe in rg.CardSet("2S 2H"):
        state = rg.position(
            hands=["2S 2H 10C", "QC"], enemy="KD", damage=38, castle="KS", tavern="",
            rules=rg.Rules(no_yield=True, combo_limit=0, variants=[Ambush()]),
        )  # fmt: skip
        view = rg.observe(state, 0)
        assert safe in master_bot(view, random.Random(0)).cards


@pytest.mark.slow
@pytest.mark.parametrize("rules", [rg.RULEBOOK, SET_UP[2], IN_PLAY[0]])
def test_after_warm_up_the_games_are_the_same(rules, monkeypatch):
    def play():
        rng, found = random.Random(1), []
        for bots in ([expert_bot], [casual_bot, random_bot], [expert_bot, casual_bot, expert_bot]):
            start = rg.new_game(len(bots), seed=4, rules=rules)
            half = play_out(start, bots, rng, max_moves=9)
            found += [half, play_out(half.state, bots, rng), rng.random()]
            found.append(casual_bot(rg.observe(start, 0), rng))
        return found

    with monkeypatch.context() as patch:
        patch.setenv("REGICIDE_COMPILE", "0")
        cold = play()
    need_numba()
    assert warm_up()
    if rules is not IN_PLAY[0]:
        monkeypatch.delattr(games, "_ask")
    assert play() == cold


def test_warm_up_says_when_there_is_no_compiled_code(monkeypatch):
    monkeypatch.setenv("REGICIDE_COMPILE", "0")
    assert (warm_up(), warm_up(compile=False)) == (False, False)


SCRIPT = """
import multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor
import attrs
import regicide as rg
from regicide.bots import random_bot, simulate
from regicide.variants import Variant

@attrs.frozen
class Sharp(Variant):
    name = "sharp"
    bonus: int
    def damage(self, view, cards, amount):
        return amount + self.bonus

if __name__ == "__main__":
    arguments = {"games": 20, "players": 2, "rules": rg.Rules(variants=[Sharp(20)])}
    if sys.argv[1] == "dask":
        from dask.distributed import Client
        owner = Client(n_workers=1, host="127.0.0.1", dashboard_address=None)
        pool = owner.get_executor()
    else:
        owner = pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with owner:
        report = simulate(random_bot, **arguments, executor=pool)
    print(report == simulate(random_bot, **arguments), report.mean_defeated > 5)
"""


@pytest.mark.slow
@pytest.mark.parametrize("pool", ["spawn", pytest.param("dask", marks=pytest.mark.long)])
def test_a_variant_in_a_script_reaches_the_workers(pool, tmp_path):
    need_process_pools()
    (tmp_path / "study.py").write_text(SCRIPT, "utf-8")
    done = run(sys.executable, tmp_path / "study.py", pool)
    assert done.stdout == "True True\n", done.stderr
