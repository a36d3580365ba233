"""`forced_wins`, and the exact endings of the analysis and the master."""

import random
from collections import Counter
from functools import cache

import attrs
import pytest

import regicide as rg
from regicide._search import endings
from regicide.analysis import (
    Cause,
    Point,
    _open_hands,
    analyze,
    explain,
    forced_wins,
    review,
    win_chance,
)
from regicide.bots import master_bot, play_out, random_bot
from regicide.variants import Stronger, Trait
from tests.analysis.cases import (
    LOST,
    WON,
    Cleave,
    CountsTurns,
    Dice,
    HeartsHelp,
    Poison,
    Spells,
    Thorns,
    last_king,
    view_of,
)

pytestmark = pytest.mark.usefixtures("interpreted")

HIDDEN_WIN = rg.position(
    hands=["AS 2S 3S 6S 7C 8D 8S"], enemy="KS", damage=11, tavern="AD 7H", castle="", flips_left=0
)
RED = (rg.Suit.HEARTS, rg.Suit.DIAMONDS)
# Rules and variants with which the small endings are dealt.
SETTINGS = [
    {},
    {},
    {"overpay": True},
    {"free_yield": True},
    {"draw_one_each": True, "companion_value": 0},
    {"combo_limit": 20, "companion_limit": 5},
    {"variants": [Stronger("KH KC", attack=2)]},
]


def plain_search(start, plays):
    """The definition, with no short cut. A run of yields that goes all round the table is cut."""

    least = 0 if start.rules.variants else 1  # a hook can win with no play

    @cache
    def wins(state, plays, yields):
        if state.is_over or plays < least or yields > state.players:
            return state.won and plays >= 0
        return any(wins_after(state, a, plays, yields) for a in rg.legal_actions(state))

    def wins_after(state, action, plays, yields):
        plays -= isinstance(action, rg.Play | rg.PlayJester | rg.Use)
        yields = yields + 1 if isinstance(action, rg.Yield) else 0
        return all(wins(after, plays, yields) for after, _ in rg.successors(state, action))

    found = {}
    for allowed in range(least, plays + 1):
        for action in rg.legal_actions(start):
            if action not in found and wins_after(start, action, allowed, 0):
                found[action] = allowed
    return tuple(found.items())


def small_ending(seed, players=1, castle="", **changes):
    """So few cards are in the game that every heal and draw can be listed."""
    rng = random.Random(seed)
    settings = rng.choice(SETTINGS) | changes
    attack, size = rng.randint(0, 5), 3 if players == 1 else 2
    settings.setdefault("enemy_health", (9, 9, rng.randint(5, 18)))
    rules = rg.Rules(
        hand_limits=(size,) * 4, enemy_attack=(attack,) * 3, jesters=(2,) * 4,
        **settings,
    )  # fmt: skip
    deck = [card for card in rg.DECK[:20] for _ in range(1 + (card.suit in RED))] + [rg.DECK[52]]
    cards = list(dict.fromkeys(rng.sample(deck, len(deck))))
    hands = [[cards.pop() for _ in range(size)] for _ in range(players)]
    tavern = [[cards.pop() for _ in range(rng.randint(1, 2))] for _ in range(rng.randint(0, 2))]
    state = rg.position(
        hands=hands, enemy=rng.choice(["KS", "KS", "KC", "KH"]), castle=castle, tavern=tavern,
        discard=cards[: rng.randint(0, 4)], flips_left=rng.randint(0, 1) * (players == 1),
        rules=rules, seed=seed,
    )  # fmt: skip
    return rg.apply(state, rng.choice(rg.legal_actions(state))) if seed % 3 == 0 else state


def check_against_plain_search(states, plays):
    needed = Counter()
    for state in states:
        found = forced_wins(state, plays=plays)
        assert found == plain_search(state, plays), rg.to_code(rg.Game(state))
        needed[found[0][1] if found else None] += 1
    assert {None, plays - 1, plays} <= set(needed)


@pytest.mark.slow
def test_solo_endings_agree_with_a_plain_search():
    check_against_plain_search(map(small_ending, range(120)), 4)


@pytest.mark.long
def test_many_more_solo_endings_agree_with_a_plain_search():
    check_against_plain_search(map(small_ending, range(120, 600)), 4)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"players": 2},
        {"castle": "KD"},
        {"variants": [Trait(armor=1, regenerate=1)]},
        {"variants": [HeartsHelp()]},
        {"variants": [Thorns()]},
        {"variants": [Spells()], "enemy_health": (9, 9, 20)},
        {"variants": [Dice()]},
        {"variants": [Poison()], "free_yield": False},
        {"variants": [Cleave()], "castle": "KD", "enemy_health": (9, 9, 9)},
    ],
    ids=[
        "two players",
        "two enemies",
        "a trait",
        "reading the discards",
        "milling",
        "a spell",
        "dice",
        "poison",
        "two kills in one move",
    ],
)
def test_other_endings_agree_with_a_plain_search(options):
    check_against_plain_search((small_ending(seed, **options) for seed in range(45)), 3)


RARE = {
    "healing what was paid": ("AD 2H 3H 4S 6D", "", "5D 7C 7H 8C", 24, 1, {}),
    "seeing what was healed": ("AC 2H 3D 4D", "3S", "3C 6D 8S", 22, 2, {}),
    "a shield that a Jester frees": ("AD 4C 7S X1", "2C 5H 6D 7C", "", 17, 3, {}),
    "yielding to make room": ("3D 4C 4D 4H 9H", "3C 6C 6S 7C", "", 30, 1, {"free_yield": True}),
    "overpaying to make room": ("4D 4S 5D 7H", "5C 6H 7C 9C", "", 27, 3, {"overpay": True}),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", RARE.values(), ids=RARE)
def test_wins_that_need_a_rule_which_random_endings_seldom_do(case):
    hand, tavern, discard, health, attack, settings = case
    rules = rg.Rules(hand_limits=(len(hand.split()),) * 4, enemy_attack=(attack,) * 3, **settings)
    state = rg.position(
        hands=[hand], enemy="KS", damage=40 - health, tavern=tavern, discard=discard, castle="",
        flips_left=0, rules=rules,
    )  # fmt: skip
    assert forced_wins(state) == plain_search(state, 4) != ()


def test_a_win_that_needs_healed_cards_is_proved_without_listing_every_heal():
    """Any six healed cards deal the damage that is missing. There are about a million heals."""
    state = last_king("AD 6H", 9, discard=rg.CardSet(rg.DECK[4:40]) - rg.CardSet("6H"))
    assert dict(forced_wins(state)) == {rg.Play("AD 6H"): 2, rg.Play("6H"): 3}


def test_a_win_may_take_fewer_plays_than_there_are_enemies():
    poisoned = rg.position(
        hands=["KH 2C"], enemy="KS", damage=38, castle="", phase="discard", flips_left=0,
        rules=rg.Rules(variants=[Poison()]),
    )  # fmt: skip
    assert dict(forced_wins(poisoned))[rg.Discard("KH")] == 0
    rules = rg.Rules(variants=[Cleave()], enemy_health=(9, 9, 9))
    state = rg.position(hands=["9H"], enemy="KS", castle="KH KD", flips_left=0, rules=rules)
    assert forced_wins(state, plays=1) == ((rg.Play("9H"), 1),)


def test_a_use_counts_as_a_play_and_a_die_may_fall_badly():
    state = last_king("5H", 15, rules=rg.Rules(variants=[Spells()]))
    assert dict(forced_wins(state)) == {rg.Play("5H"): 2, rg.Use("fireball"): 2}
    state = last_king("4H 5H", 6, rules=rg.Rules(variants=[Dice()]))
    assert forced_wins(state, plays=1) == ((rg.Play("5H"), 1),)


def test_a_finished_game_has_no_forced_win():
    assert forced_wins(WON) == forced_wins(LOST) == forced_wins(rg.new_game(3, seed=1)) == ()


@pytest.mark.parametrize("variants", [[], [Trait(rage=1)]])
def test_a_search_that_is_too_large_gives_no_answer(variants, monkeypatch):
    state = last_king("2H 3H 4S 5D 10S", 20, tavern="6H 7H 8H", rules=rg.Rules(variants=variants))
    assert forced_wins(state)
    monkeypatch.setattr(_open_hands, "MAX_POSITIONS", 30)
    with pytest.raises(rg.RegicideError, match="passed its limit of 30 positions"):
        forced_wins(state)


def test_an_endless_line_of_yields_is_not_blamed_on_the_number_of_positions():
    state = last_king("2H 3H", 20, rules=rg.Rules(free_yield=True, variants=[CountsTurns()]))
    with pytest.raises(rg.RegicideError, match=r"over 150 moves in a row .* such as free yields"):
        forced_wins(state)
    assert win_chance(view_of(state), games=1, bot=random_bot).wins == 0


@pytest.mark.slow
def test_a_move_with_too_many_ways_to_list_does_not_stop_the_analysis():
    """The Diamonds draw from the Tavern and the variant mills it, so `successors` gives up."""
    rules = rg.Rules(variants=[Thorns()])
    state = last_king("5D 10H", 15, tavern=rg.CardSet(rg.DECK[:37]) - rg.CardSet("5D"), rules=rules)
    with pytest.raises(rg.RegicideError, match="more than 100,000 ways"):
        next(rg.successors(state, rg.Play("5D")))
    assert win_chance(view_of(state), games=2).wins == 2


def test_bad_arguments():
    with pytest.raises(TypeError, match=r"state must be a State \(a view hides"):
        forced_wins(view_of(HIDDEN_WIN))
    for plays in (0, 21):
        with pytest.raises(rg.InvalidSetup, match="plays must be from 1 to 20"):
            forced_wins(HIDDEN_WIN, plays=plays)


def test_a_forced_win_counts_as_certain_whatever_the_bot_would_do():
    view, forced = view_of(HIDDEN_WIN), dict(forced_wins(HIDDEN_WIN))
    assert win_chance(view, games=5).wins == 5
    assert win_chance(view, games=20, bot=random_bot).wins < 20
    ((best, report),) = analyze(view, moves=1, games=5, bot=random_bot)
    assert (best in forced, report.wins) == (True, 5)


def test_giving_up_a_forced_win_is_a_mistake():
    (verdict,) = review(rg.Game(HIDDEN_WIN).play(rg.Play("2S")), games=20).moves
    assert (verdict.is_mistake, verdict.best_chance) == (True, 1)
    assert verdict.best in dict(forced_wins(HIDDEN_WIN))
    assert verdict.explanation.points == (Point(Cause.FORCED_WIN, 0, 1),)
    (verdict,) = review(rg.Game(HIDDEN_WIN).play(verdict.best), games=20).moves
    assert (verdict.chance, verdict.best, verdict.explanation) == (1, verdict.action, None)


def test_past_its_limit_the_analysis_plays_games(monkeypatch):
    monkeypatch.setattr(endings, "POSITIONS", 1)
    monkeypatch.setattr(endings, "_judge", endings._judge.__wrapped__)
    view, ((forced, _), *_) = view_of(HIDDEN_WIN), forced_wins(HIDDEN_WIN)
    found = explain(view, forced, versus=rg.Play("2S"), games=20, bot=random_bot)
    assert found.chance < 1
    assert Cause.FORCED_WIN not in [point.cause for point in found.points]
    assert endings.forced_action(view) is None


def test_piles_that_are_only_a_guess_prove_nothing():
    view = view_of(last_king("AD 10H", 20, tavern="KH"))
    assert endings.judge_ending(view)[rg.Play("AD")]
    assert endings.judge_ending(attrs.evolve(view, guessed=True)) == {}
    view = attrs.evolve(view_of(last_king("KH 2H", 22)), guessed=True)
    assert set(endings.judge_ending(view)) == set(rg.legal_actions(view))


@pytest.mark.slow
@pytest.mark.parametrize("changes", [{}, {"free_yield": True}, {"variants": [Trait(armor=1)]}])
def test_the_master_never_gives_up_a_forced_win(changes):
    states = [s for seed in range(40) if forced_wins(s := small_ending(seed, **changes))]
    assert len(states) > 8
    for state in states:
        assert master_bot(view_of(state), random.Random(0)) in dict(forced_wins(state))
        assert play_out(state, master_bot, random.Random(0), max_moves=20).state.won


def test_the_master_prefers_a_slower_win_to_a_flip():
    state = last_king("2H 3H 4H", 9, tavern="KH", flips_left=1)
    assert forced_wins(state)[0] == (rg.FlipJester(), 1)
    assert play_out(state, master_bot, random.Random(0)).state.medal is rg.Medal.SILVER
