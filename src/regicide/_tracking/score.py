"""Keeping an enemy's score from the plays alone, for a game with real cards."""

from collections.abc import Sequence

from regicide._core.actions import Action, Play, PlayJester
from regicide._core.board import PLAY
from regicide._core.cards import (
    ALL_CARDS,
    JESTERS,
    Card,
    Cards,
    CardSet,
    as_card,
    lowest_card,
    mask_of,
    set_of,
)
from regicide._core.chance import any_cards
from regicide._core.drafts import replace
from regicide._core.enemy import Enemy
from regicide._core.legality import first_reason
from regicide._core.refusals import IllegalAction, Reason, refusal
from regicide._core.rules import RULEBOOK, Rules
from regicide._core.setup import list_sets, position
from regicide._core.state import State
from regicide._core.turn import TurnRunner
from regicide._core.variant import refuse_variants, variants_in_play
from regicide._languages.messages import Message


def enemy_after(
    card: Card | str, plays: Sequence[Cards] | CardSet | Card = (), *, rules: Rules = RULEBOOK
) -> Enemy:
    """An enemy after these plays against it. This is all that a score keeper needs. Added in 1.1.

    A defeated enemy has `health` 0. The kill was exact if its `damage` equals its `max_health`.

    >>> enemy = rg.enemy_after("JS", ["6S", "X1", "AC 4H"])
    >>> enemy.health, enemy.attack
    (4, 4)

    Args:
        card: The Jack, Queen or King that is being fought.
        plays: The plays against it, oldest first, with the Jesters. One string, card or set is
            one play. An empty play changes nothing.
        rules: A preset, or house rules of your own.

    Raises:
        IllegalAction: A play breaks a rule. The reason is `NOT_IN_HAND` for a card that is played
            twice, and `GAME_OVER` for a play after the kill.
        InvalidSetup: The card is not a Jack, a Queen or a King, or a variant has a hook in play.
    """
    # The real turn runs on a last fight, in which one player holds all the other cards.
    state = position(hands=[""], enemy=card, tavern="", castle="", rules=rules, seed=0)
    refuse_variants("enemy_after", variants_in_play(rules))
    assert state.enemy is not None
    enemy = state.enemy
    state = replace(state, phase=PLAY, outcome=None, hands=(ALL_CARDS ^ as_card(card)._bit,))
    for cards in filter(None, map(mask_of, list_sets("plays", plays))):
        is_jester = cards.bit_count() == 1 and cards & JESTERS
        action = PlayJester(lowest_card(cards), 0) if is_jester else Play(set_of(cards))
        _check(state, enemy, action)
        turn = TurnRunner(state, any_cards, None)
        turn.perform(action)
        enemy = turn.enemy
        state = replace(turn.freeze(), phase=PLAY, outcome=None)  # nobody has to pay
    return enemy


def _check(state: State, enemy: Enemy, action: Action) -> None:
    if not enemy.health:
        raise refusal(state, action, Reason.GAME_OVER, "refusal.game_over.enemy")
    reason = first_reason(state, action)
    if reason is Reason.NOT_IN_HAND:
        card = lowest_card(action._mask & ~state._hands[0])
        key = "report.enemy" if card == enemy.card else "report.table"
        raise IllegalAction(reason, action, Message(key, {"card": card}))
    if reason:
        raise refusal(state, action, reason)
