"""The analysis with other bots than its own, and under variants."""

import random

import pytest

import regicide as rg
from regicide import _search
from regicide._search import guesses
from regicide.analysis import (
    Cause,
    SeatStats,
    analyze,
    difficulty,
    explain,
    review,
    solve,
    stats,
    win_chance,
)
from regicide.analysis._reasons import measure
from regicide.bots import casual_bot, expert_bot, play_out, random_bot
from regicide.variants import Castle, Mulligan, Stronger, Trait, Variant
from tests.analysis.cases import Dice, Idle, Spells, gamble, last_king, one_in_four, view_of

pytestmark = pytest.mark.usefixtures("interpreted")


def lowest(view, rng):
    return rg.legal_actions(view)[0]


def same_as_expert(view, rng):
    return expert_bot(view, rng)


def chances(state, **options):
    """What each function says of the first legal move."""
    view, action = view_of(state), rg.legal_actions(state)[0]
    options = {"games": 3} | options
    return {
        win_chance(view, **options).win_rate,
        analyze(view, actions=[action], **options)[0][1].win_rate,
        explain(view, action, **options).chance,
        review(rg.Game(state).play(action), **options).moves[0].chance,
        difficulty(state, **options).win_rate,
    }


def test_each_seat_is_played_by_its_own_bot():
    """P1 must pay. P2 then wins with the King, and loses with the 2."""
    state = rg.position(
        hands=["KS", "2H KH"], enemy="KD", damage=20, castle="", tavern="", seed=1, phase="discard"
    )
    assert chances(state, bot=expert_bot) == chances(state, bot=[lowest, expert_bot]) == {1}
    assert chances(state, bot=lowest) == chances(state, bot=(expert_bot, lowest)) == {0}


@pytest.mark.parametrize("bot", [[expert_bot] * 2, "expert", None, [3]])
def test_a_bad_bot_is_refused(bot):
    view, game = view_of(gamble()), rg.Game(gamble())
    for function, arguments in [
        (win_chance, [view]), (analyze, [view]), (explain, [view, rg.FlipJester()]),
        (review, [game]), (difficulty, [game.start]),
    ]:  # fmt: skip
        with pytest.raises((TypeError, rg.InvalidSetup), match="bot"):
            function(*arguments, bot=bot)


def test_the_error_of_a_bot_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        win_chance(view_of(gamble()), bot=lambda view, rng: 1 / 0)
    with pytest.raises(rg.IllegalAction):
        difficulty(gamble(), bot=lambda view, rng: rg.Play("KS"))


@pytest.mark.parametrize("bot", [random_bot, casual_bot, expert_bot])
def test_the_librarys_bots_stay_in_the_kernel_under_set_up_variants(bot, monkeypatch):
    monkeypatch.setattr(guesses, "_in_core", None)
    rules = rg.Rules(variants=[Mulligan(), Stronger("KC", health=-5)])
    state = rg.position(hands=["2H"], enemy="KC", damage=33, castle="", flips_left=0, rules=rules)
    assert win_chance(rg.observe(state, None), games=2, bot=bot).wins == 2


def test_the_core_gives_a_chance_that_can_be_worked_out():
    state = last_king("AD", 12, tavern="KH 2H 3H 4H", rules=rg.Rules(variants=[Idle()]))
    for report in (
        win_chance(view_of(state), games=300),
        win_chance(view_of(one_in_four()), games=300, bot=lowest),
    ):
        assert report.win_rate == pytest.approx(1 / 4, abs=0.07)


def test_a_variant_is_never_ignored():
    for armor, chance in [(0, 1), (1, 0)]:
        state = last_king("KH", 20, rules=rg.Rules(variants=[Trait(armor=armor)]))
        assert chances(state) == {chance}
    with pytest.raises(rg.InvalidSetup, match="solve cannot follow the variant 'trait'"):
        solve(state)


def test_every_function_follows_an_offer():
    """Only the fireball and the 5 together are enough."""
    state = last_king("5H 2H", 15, rules=rg.Rules(variants=[Spells()]))
    assert chances(state) == {1}
    state = rg.position(
        hands=["2H", "3H"], enemy="KS", damage=30, castle="", tavern="", rules=state.rules, seed=1
    )
    fireball, game = rg.Use("fireball"), rg.Game(state).play(rg.Play("2H"))
    assert analyze(view_of(state), games=2)[0][0] == fireball
    assert rg.describe(explain(view_of(state), fireball, games=2)).startswith(
        "Choose “Fireball”: that wins at once."
    )
    verdict = review(rg.Game(state).play(fireball), games=2).moves[0]
    assert (verdict.chance, verdict.is_mistake) == (1, False)
    assert win_chance(view_of(game.state), games=2).wins == 2  # it can be cast in place of paying
    assert stats(rg.Game(state).play(fireball))[0] == SeatStats(10, kills=1, exact_kills=1)


def test_a_chance_follows_a_die():
    state = last_king("5H", 8, rules=rg.Rules(variants=[Dice()]))
    assert win_chance(view_of(state), games=200).win_rate == pytest.approx(1 / 2, abs=0.1)


@pytest.mark.parametrize(
    "hook", ["offers", "on_turn", "play_value", "active_suits", "draw_limit"], ids=str
)
def test_solve_refuses_each_hook_that_acts_in_play(hook):
    def idle(self, view, *arguments):
        return arguments[-1] if arguments else [] if hook == "offers" else None

    hooks = {hook: idle} | ({"on_use": idle} if hook == "offers" else {})
    variant = type("Hooked", (Variant,), {"name": f"only_{hook}", **hooks})()
    with pytest.raises(rg.InvalidSetup, match=f"solve cannot follow the variant 'only_{hook}'"):
        solve(rg.new_game(seed=1, rules=rg.Rules(variants=[variant])))


@pytest.mark.parametrize("more", [[], [Trait(rage=1)]])
def test_a_short_castle(more):
    rules = rg.Rules(variants=[Castle("JC JD"), Stronger(health=-10, attack=-5), *more])
    start = rg.new_game(2, seed=1, rules=rules)
    for report in (win_chance(view_of(start), games=4), difficulty(start, games=4)):
        assert report.defeated == (0, 0, 4)
    game = play_out(start, expert_bot, random.Random(0))
    assert {verdict.chance for verdict in review(game, games=2).moves} == {1}
    assert more or solve(start).state.won


@pytest.mark.parametrize("bot", [expert_bot, same_as_expert])
def test_the_tavern_is_counted_only_in_games_where_the_next_enemy_falls(bot):
    """The Jack falls, and then the players lose to the Queen or defeat her."""
    played = []
    for second in ("2H", "KC"):
        view = view_of(rg.position(
            hands=[f"KS {second}"], enemy="JH", castle="QH KH", tavern="3S 4S 5S", flips_left=0
        ))  # fmt: skip
        games = list(_search.Guesser([view], [bot], "", 1).play(view, rg.Play("KS"), range(1)))
        played += games
    assert [(one.defeated - view.defeated) for one in played] == [1, 2]
    assert measure(Cause.TAVERN_LEFT, view, played)[0] == 4


def open_game(seed):
    """Nothing is left to chance: each card of the Tavern has its own layer, and none is a Heart."""
    rng, players = random.Random(seed), seed % 2 + 1
    cards = rng.sample([card for card in rg.DECK[:40] if card.suit is not rg.Suit.HEARTS], 22)
    return rg.position(
        hands=[[cards.pop() for _ in range(5)] for _ in range(players)], enemy="JH",
        castle=["QH KH", "QH", ""][seed % 3], tavern=[[card] for card in cards[: seed % 12]],
        rules=rg.Rules(enemy_health=(14, 16, 18), enemy_attack=(5, 7, 9)),
    )  # fmt: skip


@pytest.mark.slow
def test_the_kernel_and_the_core_see_the_same_things_in_a_game():
    seen = []
    for seed in range(60):
        view = view_of(open_game(seed))
        action = random.Random(seed).choice(rg.legal_actions(view))
        kernel, core = (
            next(_search.Guesser([view], [bot] * view.players, "", 1).play(view, action, range(1)))
            for bot in (expert_bot, same_as_expert)
        )
        assert kernel == core, seed
        seen.append(kernel)
    varied = {
        field for field in _search.Playout._fields if len({getattr(p, field) for p in seen}) > 1
    }
    assert varied == set(_search.Playout._fields) - {"is_over"}
