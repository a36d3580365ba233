"""The features are pinned, and what they predict is what the core then does.

`python -m tests.kernel.test_features` writes the pinned values anew. Do that only when you change
the features on purpose, and then train the networks again.
"""

import json
import random
import statistics
from pathlib import Path

import attrs
import pytest

import regicide as rg
from regicide._kernel.ai.expert import DOOMED, WIN, Workspace, consider, score_move
from regicide._kernel.ai.features import NAMES, as_vector
from regicide._search.bridge import load_state, load_view, network_for, to_action, to_move
from regicide.variants import Stronger
from tests.kernel.helpers import varied_states

GOLDEN = Path(__file__).with_name("features.json")


def look_at(position, action):
    workspace = Workspace()
    consider(position, workspace)
    score = score_move(position, network_for(position.players), workspace, to_move(action))
    return workspace, score


def features_of(state, action):
    return look_at(load_view(rg.observe(state, state.turn)), action)[0].features


def pinned_values(code, move):
    state = rg.from_code(code).state
    [action] = [action for action in rg.legal_actions(state) if str(action) == move]
    values = zip(NAMES, as_vector(features_of(state, action)), strict=True)
    return {name: round(float(value), 9) for name, value in values if value}


def test_each_feature_has_its_pinned_value():
    cases = json.loads(GOLDEN.read_text("utf-8"))
    for case in cases:
        assert pinned_values(case["code"], case["move"]) == case["features"]
    for name in NAMES:
        assert len({case["features"].get(name, 0) for case in cases}) > 1, f"{name} never varies"


def test_a_move_worked_out_by_hand():
    state = rg.position(
        hands=["AS 3D 5H 9C", "2C 4D"], enemy="QS", damage=12, spades=4, table=["4S"],
        tavern=["KD", "6D 7H"], discard="8C 10D", castle="QH KS", yielded=[False, True],
    )  # fmt: skip
    seen = features_of(state, rg.Play("AS 3D"))  # worth 4: it draws all three, and is blocked
    assert (seen.health, seen.attack, seen.held_back, seen.owed) == (14 / 20, 1.5, 0.8, 1.5)
    assert (seen.immunity, seen.enemy_to_come) == ([0, 0, 0, 1], [0, 0, 1, 0])
    assert (seen.own_worth, seen.is_short, seen.own_draws) == (14 / 40, 1, 2 / 4)
    assert (seen.best_damage, seen.can_kill, seen.can_kill_exactly) == (18 / 20, 1, 0)
    assert seen.seat_worth[:2] == pytest.approx([(6 + 6.5) / 30, (14 + 20 + 6.5 - 15) / 30])
    assert (seen.tavern_size, seen.discard_worth, seen.table_worth) == (0, 18 / 120, 8 / 30)
    assert (seen.goes_next, seen.next_cannot_yield) == (0, 0)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (rg.RULEBOOK, {}),
        (rg.Rules(hand_limits=(7, 6, 5, 4)), {"extra_cards": -0.5}),
        (rg.Rules(enemy_health=(30, 40, 50)), {"extra_health": 1}),
        (
            rg.Rules(variants=[Stronger("KS", health=12, attack=60)]),
            {"extra_health": 0.1, "extra_attack": 1},
        ),
        (rg.Rules(combo_limit=17, companion_limit=0), {"extra_combos": 1, "fewer_ace_pairs": 1}),
        (rg.SIMPLIFIED, {"ace_is_worthless": 1, "free_yield": 1}),
        (rg.Rules(jesters=(0, 2, 0, 0)), {"jesters": 1}),
        (rg.Rules(draw_one_each=True, no_yield=True), {"draw_one_each": 1, "no_yield": 1}),
    ],
)
def test_they_tell_how_the_rules_differ_from_the_rulebook(rules, expected):
    state = rg.new_game(2, seed=0, rules=rules)
    seen = attrs.asdict(features_of(state, rg.legal_actions(state)[0]))
    of_rules = NAMES[: NAMES.index("flips")]
    assert {name: seen[name] for name in of_rules if seen[name]} == {"partners": 0.5, **expected}


def moves_to_check():
    for number, state in enumerate(varied_states(400)):
        actions = rg.legal_actions(state)
        for action in {*random.Random(number).choices(actions, k=2), actions[-1]}:
            yield state, action


def to_next_turn(state):
    """Pay, if that is what comes next."""
    if state.phase is rg.Phase.DISCARD and isinstance(rg.legal_actions(state)[0], rg.Discard):
        return rg.apply(state, rg.legal_actions(state)[0])
    return state


@pytest.mark.slow
def test_what_they_predict_is_what_the_core_does():
    for state, action in moves_to_check():
        workspace, score = look_at(load_view(rg.observe(state, state.turn)), action)
        effect, seen = workspace.effect, workspace.features
        after = rg.apply(state, action)
        assert (score == WIN) == after.won
        if not DOOMED < score < WIN:
            continue
        assert seen.enemies_to_come == len(after.castle) / 6
        assert seen.is_last_enemy == (not after.castle)
        assert seen.health_share == after.enemy.health / after.enemy.max_health
        if effect.health > 0 or not state.rules.variants:  # or the next enemy's suit matters
            assert seen.health == min(after.enemy.health, 70) / 20
            assert seen.attack == min(after.enemy.attack, 30) / 10
        assert seen.held_back == min(after.enemy.held_back, 20) / 10
        assert seen.tavern_size == after.tavern_size / 20
        assert seen.discard_size == pytest.approx(len(after.discard) / 20)
        assert seen.table_size == sum(map(len, after.table)) / 5
        assert seen.has_flip == (after.flips_left > 0)

        for place in range(state.players):
            size = after.hand_sizes[(effect.next_turn + place) % state.players]
            assert seen.seat_cards[place] == size / 4
        if (then := to_next_turn(after)).phase is rg.Phase.PLAY:
            assert effect.next_turn == then.turn
            assert seen.goes_next == (then.turn == state.turn)
            assert seen.turns_to_wait == (state.turn - then.turn) % state.players / 2
            assert seen.next_cannot_yield == (rg.Yield() not in rg.legal_actions(then))


@pytest.mark.slow
def test_a_later_play_is_counted_as_a_preview_does():
    for state in varied_states(400):
        if state.phase is rg.Phase.PLAY:
            workspace, enemy = Workspace(), state.enemy
            consider(load_state(state)[0], workspace)
            counts, blocked = workspace.counts, enemy.immune and enemy.card.suit
            damages = counts.play_damage_without_clubs if blocked == "clubs" else counts.play_damage
            plays = [action for action in rg.legal_actions(state) if isinstance(action, rg.Play)]
            assert counts.play_cards[: counts.play_count] == [int(play.cards) for play in plays]
            for play, damage, shield in zip(plays, damages, counts.play_shield, strict=False):
                seen = rg.preview(state, play)
                assert (damage, shield * (blocked != "spades")) == (seen.damage, seen.shield)


def test_what_they_expect_of_hidden_cards_is_their_mean():
    rng = random.Random(0)
    start = rg.position(
        hands=["3D 9C", "2C 10H 5D", "4S"], enemy="KS", seed=0,
        tavern=["AC 8D", "2D 3C 6H 7S 9D JH"], rules=rg.Rules(enemy_attack=(0, 0, 0)),
    )  # fmt: skip
    state = rg.apply(start, rg.Play("3D"))  # now the next partner holds cards of two pools
    view, seen, partner = rg.observe(state, 1), features_of(state, rg.Yield()), 2
    guesses = [rg.determinize(view, rng) for _ in range(2000)]
    hands = [guess.hands[partner] for guess in guesses]
    tavern = [sum(map(view.rules.value, guess.tavern)) for guess in guesses]
    diamonds = [any(card.suit is rg.Suit.DIAMONDS for card in hand) for hand in hands]
    mean = statistics.fmean
    assert 30 * seen.seat_worth[0] == pytest.approx(mean(map(view.rules.value, hands)), abs=0.3)
    assert seen.seat_has_diamond[0] == pytest.approx(mean(diamonds), abs=0.04)
    assert 120 * seen.tavern_worth == pytest.approx(mean(tavern), abs=0.3)


@pytest.mark.slow
def test_they_are_the_same_from_a_state_as_from_its_view():
    """Inside a search the expert is handed every card, and must not look."""
    for state in varied_states(400):
        action = rg.legal_actions(state)[0]
        assert look_at(load_state(state)[0], action)[0].features == features_of(state, action)


@pytest.mark.slow
def test_the_expert_considers_the_payments_with_no_card_to_spare():
    for state in varied_states(400):
        if state.phase is rg.Phase.DISCARD:
            workspace, value = Workspace(), state.rules.value
            consider(load_state(state)[0], workspace)
            lean = [
                action
                for action in rg.legal_actions(state)
                if all(value(action.cards - card) < state.enemy.attack for card in action.cards)
            ]
            assert (
                list(map(to_action, sorted(workspace.moves.items[: workspace.moves.length])))
                == lean
            )


def pin():
    """Keep each move that gives some feature one of its first four different values."""
    cases, values = [], {name: set() for name in NAMES}
    plain = [case for case in moves_to_check() if not case[0].rules.variants]
    for state, action in sorted(plain, key=lambda case: case[0].rules != rg.RULEBOOK):
        code = rg.to_code(attrs.evolve(state, seed="0"))
        found = pinned_values(code, str(action))
        if any(len(seen) < 4 and found.get(name, 0) not in seen for name, seen in values.items()):
            cases.append({"code": code, "move": str(action), "features": found})
            for name, seen in values.items():
                seen.add(found.get(name, 0))
    GOLDEN.write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    pin()
