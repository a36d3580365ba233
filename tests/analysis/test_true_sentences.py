"""Each sentence of an explanation is checked against what the moves do in the real game."""

import random
import re
from collections import Counter
from types import SimpleNamespace

import pytest

import regicide as rg
from regicide._text import Voice
from regicide.analysis import explain
from regicide.bots import random_bot
from regicide.variants import Castle, Trait
from tests.analysis.cases import Dice, HeartsHelp, Poison, Spells, Thorns, view_of
from tests.variants.stacks import random_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("interpreted")]

SETTINGS = [
    {},
    {"solo_flips": 0, "free_yield": True, "companion_value": 0},
    {"jesters": (0, 0, 0, 0), "draw_one_each": True},
    {"jesters": (2, 2, 2, 2), "overpay": True, "hand_limits": (5, 5, 4, 4)},
]
VARIANTS = [
    Trait(armor=2), Trait(immune="diamonds", rage=1), Trait(regenerate=2, no_combos=True),
    Spells(), Dice(), Poison(), Thorns(), HeartsHelp(),
]  # fmt: skip


def outcome(state, action):
    """What the move really does, until the next enemy or the next turn comes."""
    after, every = rg.apply_with_events(state, action)
    poison = rg.Triggered(Poison.name)  # its hook runs before the turn starts
    ends = (n for n, e in enumerate(every) if isinstance(e, rg.EnemyRevealed) or e == poison)
    events = every[: next(ends, None)]

    def each(kind):
        return [event for event in events if isinstance(event, kind)]

    hand = state.hands[state.turn]
    owes = after.phase is rg.Phase.DISCARD or after.outcome is rg.Outcome.OVERWHELMED
    return SimpleNamespace(
        action=action, after=after, cards=action.cards, worth=state.rules.value(action.cards),
        damage=sum(e.amount for e in each(rg.Damaged)), drawn=len(each(rg.Drew)),
        healed=sum(len(e.cards) for e in each(rg.Healed)), shield=each(rg.Shielded),
        defeats=each(rg.EnemyDefeated), exact=any(e.exact for e in each(rg.EnemyDefeated)),
        owed=after.enemy.attack if owes else 0, suits={card.suit for card in hand - action.cards},
        named=len(after.hands[action.next_seat]) if isinstance(action, rg.PlayJester) else None,
        jester=action == rg.FlipJester() or any(card.suit is None for card in action.cards),
    )  # fmt: skip


def claims(state, good, bad, facts):
    """For each key, whether its sentence is true. `good` is the move that is advised."""
    own, other, suit = facts.get("count"), facts.get("other_count"), facts.get("suit")
    payments = [a for a in rg.legal_actions(state) if isinstance(a, rg.Discard)]
    has_variant = bool(state.rules.variants)
    return {
        "wins_at_once": good.after.won,
        "doomed": not bad.after.won and rg.preview(state, bad.action).doomed,
        "exact_now": good.exact and not bad.exact and state.castle,
        "defeats": good.defeats and not bad.defeats,
        "damage": (own, other) == (good.damage, bad.damage) and own > other,
        "draws": (own, other) == (good.drawn, bad.drawn) and own > other,
        "heals": (own, other) == (good.healed, bad.healed) and own > other,
        "owed": (own, other) == (good.owed, bad.owed) and own < other,
        "owed.shield": own == good.owed and good.shield,
        "ends_immunity": state.enemy.immune and good.after.enemy and not good.after.enemy.immune,
        "next_hand": (own, other) == (good.named, bad.named) and own and own > other,
        "keeps_suit": suit in good.suits - bad.suits,
        "keeps": facts.get("cards") == bad.cards - good.cards != rg.CardSet(),
        "saves": bad.jester and not good.jester,
        "saves.offer": bad.after.memory.get("cast") and not good.after.memory.get("cast"),
        "cards_spent": own == len(good.cards) < len(bad.cards),
        "worth_spent": (own, other) == (good.worth, bad.worth) and own < other,
        "cheapest": payments and all(state.rules.value(a.cards) >= good.worth for a in payments),
        "low_hand": own == bad.named,
        "empty_hand": bad.named == 0,
        "low_tavern": own == state.tavern_size,
        "no_tavern": not state.tavern_size,
        "stopped.exact_now": has_variant and not bad.exact and facts.get("rule"),
        "stopped.defeats": has_variant and not bad.defeats and facts.get("rule"),
        "rule": has_variant and facts.get("rule"),
        # What is measured must at least be possible under these rules.
        "flip": state.flips_left,
        "forces": state.players == 1 and not state.castle,
        "does_not_force": state.players == 1 and not state.castle,
        "early_loss.last": not state.castle,
        "cards_left.team": state.players > 1,
        "exact_kill": state.castle,
        "tavern_left": len(state.castle) > 1,
    }


# These only join other sentences, or tell a number that was measured under any rules.
NO_CLAIM = re.compile(
    r"(do|doing|hint|instead)\.\w+|(close|unsure|worse)(\.but)?|drawback|royal|your_move|percent"
    r"|decimal|no_reason|early_loss|no_diamond|empty_tavern|cards_paid|cards_left|worth_left"
)


def decisions(count):
    for seed in range(count):
        rng = random.Random(seed)
        variants = [Castle("JC JH JS"), *rng.sample(VARIANTS, seed % 3)]
        rules = rg.Rules(enemy_attack=(5, 5, 5), variants=variants, **rng.choice(SETTINGS))
        state = rg.new_game(seed % 4 + 1, seed=seed, rules=rules)
        while not state.is_over:
            actions = rg.legal_actions(state)
            if len(actions) > 1:
                yield state, *rng.sample(actions, 2)
            state = rg.apply(state, rng.choice(actions))


def test_any_stack_of_variants_gets_words_in_every_language():
    told = 0
    for seed in range(12):
        state = random_game(seed, most_moves=seed % 6).state
        for action in rg.legal_actions(state)[-1:]:  # offers come last
            found = explain(view_of(state), action, games=1, bot=random_bot)
            told += bool(found.points)
            for lang in ("en", "es", "fr", "zh"):
                assert not re.search(r"[{}_]|None", rg.describe(found, lang=lang))
    assert told > 2


def first_move(view, rng):
    return rg.legal_actions(view)[0]


def test_every_sentence_is_true_under_the_rules_in_force(monkeypatch):
    said, say, checked = [], Voice.say, Counter()
    monkeypatch.setattr(
        Voice,
        "say",
        lambda self, key, /, **facts: said.append((key, facts)) or say(self, key, **facts),
    )
    for number, (state, action, versus) in enumerate(decisions(36)):
        view, games = view_of(state), 20 if number % 16 == 0 else 1
        found = explain(view, action, versus=versus, games=games, bot=first_move)
        said.clear()
        words = rg.describe(found)
        keys = [(k.removeprefix("explain."), f) for k, f in said if k.startswith("explain.")]
        if said[-2][0] == "preview.doomed":
            assert all(rg.preview(view, move).doomed for move in (action, versus))
            continue
        is_hint = not any(key.startswith("instead") or key == "no_reason" for key, _ in keys)
        assert not is_hint or words.count(".") - len(re.findall(r"\d\.\d", words)) == 2, words
        moves = (action, versus) if is_hint else (versus, action)
        good, bad = (outcome(state, move) for move in moves)
        for key, facts in keys:
            key = key.removeprefix("but.").removesuffix(".none")
            if not NO_CLAIM.fullmatch(key):
                assert claims(state, good, bad, facts)[key], (key, words, view)
                checked[key] += 1
        if not state.rules.jesters[view.players - 1]:
            assert "Jester would" not in rg.describe(view)
    assert len(checked) > 20
