"""What the kernel foresees of a move is what the core then does."""

import random
from itertools import product

import attrs
import pytest

import regicide as rg
from regicide._core.drafts import replace
from regicide._kernel.ai.scoring import _read_effect
from regicide._kernel.rules import moves
from regicide._kernel.rules.effect import Effect, foresee
from regicide._kernel.rules.losing import GOES_ON, IS_DOOMED, LOSES, fate_of
from regicide._search.bridge import load_view, to_move
from regicide._search.trying import Trier
from tests.kernel.helpers import endangered_states, varied_states

KINDS = {
    rg.Play: moves.PLAY,
    rg.PlayJester: moves.JESTER,
    rg.Yield: moves.YIELD,
    rg.Discard: moves.DISCARD,
    rg.FlipJester: moves.FLIP,
}


def foreseen(state, action):
    position, effect = load_view(rg.observe(state, state.turn)), Effect()
    foresee(position, to_move(action), effect)
    return position, effect


def some_moves(states):
    for number, state in enumerate(states):
        actions = rg.legal_actions(state)
        for action in dict.fromkeys([*random.Random(number).choices(actions, k=2), *actions[-2:]]):
            yield state, action


def what_happens(state, action):
    """Each field of `Effect`, from the move's events and the state after it."""
    move = rg.Game(state).play(action).moves[-1]
    after, seat, enemy = rg.apply(state, action), state.turn, state.enemy

    def events(kind):
        return [event for event in move.events if isinstance(event, kind)]

    spent = state.hands[seat] if isinstance(action, rg.FlipJester) else action.cards
    draws = events(rg.Drew)
    owes = after.phase is rg.Phase.DISCARD or after.outcome is rg.Outcome.OVERWHELMED
    if events(rg.EnemyDefeated):  # the same move shows what it does to an enemy that survives
        tough = replace(enemy, max_health=10**6, health=10**6 - enemy.damage)
        enemy = rg.apply(replace(state, enemy=tough), action).enemy
    else:
        enemy = after.enemy
    blocked = [card for card in rg.DECK if enemy.immune and card.suit is enemy.card.suit]
    return Effect(
        kind=KINDS[type(action)],
        spent=int(spent),
        hand=int(state.hands[seat] - spent),
        flips_left=after.flips_left,
        healed=sum(len(event.cards) for event in events(rg.Healed)),
        draws=len(draws),
        drawn=[sum(1 << n for n, e in enumerate(draws) if e.seat == taker) for taker in range(4)],
        health=state.enemy.max_health - enemy.damage,
        attack=enemy.attack,
        blocked=int(rg.CardSet(blocked)),
        held_back=enemy.held_back,
        owed=enemy.attack if owes else 0,
        next_turn=(seat + 1) % state.players if owes else after.turn,
    )


def test_a_jester_frees_the_shield():
    state = rg.position(hands=["X1 2C", "3C", "4C"], enemy="JS", spades=7, seed=0)
    action = rg.PlayJester("X1", 2)
    _, effect = foreseen(state, action)
    assert (effect.attack, effect.held_back, effect.blocked, effect.next_turn) == (3, 0, 0, 2)
    assert effect == what_happens(state, action)


@pytest.mark.slow
def test_every_field_is_what_apply_does():
    only_under_variants = {"gained", "next_damage", "next_extra_attack"}
    values = {name: set() for name in attrs.fields_dict(Effect).keys() - only_under_variants}
    shielded = [
        rg.position(
            hands=["X1 2C 4S", "3C", "4C"], enemy=enemy, spades=spades, immune=immune, seed=0
        )
        for enemy, spades, immune in product(["JS", "JH"], [0, 7, 12], [True, False])
    ]
    every_move = [(state, action) for state in shielded for action in rg.legal_actions(state)]
    for state, action in [*every_move, *some_moves(varied_states(400))]:
        _, effect = foreseen(state, action)
        assert effect == what_happens(state, action), (rg.to_code(state), action)
        for name, seen in values.items():
            seen.add(str(getattr(effect, name)))
    assert all(len(seen) >= 4 for seen in values.values())


@pytest.mark.slow
def test_a_move_that_is_played_in_the_core_gives_the_same_effect():
    for state, action in some_moves(varied_states(400)):
        (position, expected), effect = foreseen(state, action), Effect()
        case = Trier(rg.observe(state, state.turn)).cases(action)[0]
        if case.after.outcome is None:
            _read_effect(position, [to_move(action), *case.effect()], 0, effect)
            if expected.health <= 0:  # the expert reads no more of an enemy that has fallen
                unread = {
                    name: getattr(effect, name) for name in ("attack", "blocked", "held_back")
                }
                expected = attrs.evolve(expected, health=max(expected.health, -1), **unread)
            assert effect == expected, (rg.to_code(state), action)


@pytest.mark.slow
def test_it_knows_the_losses_that_a_preview_does():
    fates = []
    for state, action in some_moves(endangered_states(700)):
        (position, effect), preview = foreseen(state, action), rg.preview(state, action)
        if effect.health > 0 or state.castle:
            fates.append(fate := fate_of(position, effect))
            assert (fate == LOSES) == preview.loses, (rg.to_code(state), action)
            if fate == IS_DOOMED:
                assert not reaches_a_card(rg.apply(state, action)), (rg.to_code(state), action)
    assert min(map(fates.count, (GOES_ON, IS_DOOMED, LOSES))) > 30


def reaches_a_card(state, moves_left=12):
    return any(
        isinstance(action, rg.Play | rg.PlayJester)
        or (moves_left and reaches_a_card(rg.apply(state, action), moves_left - 1))
        for action in rg.legal_actions(state)
    )
