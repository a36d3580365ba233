"""The expert: describe what each action leads to, and take the one that the network likes best."""

import random

import regicide as rg
from regicide.bots._basic import actions_for, check_view
from regicide.bots._features import LOSS, Outlook
from regicide.bots._network import network_for


def expert_bot(view: rg.View, rng: random.Random) -> rg.Action:
    """The first choice of `rate_actions`. It keeps nothing between calls, and leaves `rng` alone.

    It learned mostly under `RULEBOOK`, and plays legally under any `Rules`.

    Raises:
        InvalidSetup: The view's seat has no move to make.
    """
    actions = worth_a_look(view, actions_for(view))
    if len(actions) == 1:
        return actions[0]
    outlook = Outlook(view)
    return max(actions, key=lambda action: _rate(outlook, action))


def rate_actions(view: rg.View) -> tuple[tuple[rg.Action, float], ...]:
    """Each legal action with the expert's rating from 0 to 1, best first; empty off turn.

    A rating estimates how the game will end if experts play on under `RULEBOOK`: 1 for a win, and
    up to 0.6 for a loss, by how far it got. So it is no chance of winning. A move that wins at
    once has 1, and one that leaves this hand surely unable to pay has 0.
    """
    actions = rg.legal_actions(check_view(view))
    if not actions:
        return ()
    outlook = Outlook(view)
    rated = {action: _rate(outlook, action) for action in worth_a_look(view, actions)}
    # What the expert passes over never comes out above what it would choose.
    best = max(rated.values())
    rated |= {a: min(_rate(outlook, a), best) for a in actions if a not in rated}
    return tuple(sorted(rated.items(), key=lambda pair: -pair[1]))


def worth_a_look(view: rg.View, actions: tuple[rg.Action, ...]) -> list[rg.Action]:
    """The actions less payments with a card to spare, and less a yield that could never end."""
    assert view.enemy is not None
    attack = view.enemy.attack
    if view.phase is rg.Phase.DISCARD:
        values = {card.rank: view.rules.value(card) for card in view.hand}

        def is_wasteful(payment: rg.Discard) -> bool:
            paid = [values[card.rank] for card in payment.cards]
            return sum(paid) - min(paid) >= attack

        return [a for a in actions if not (isinstance(a, rg.Discard) and is_wasteful(a))]
    others_yielded = sum(view.yielded) - view.yielded[view.turn] == view.players - 1
    if attack == 0 and others_yielded and len(actions) > 1:
        return [action for action in actions if not isinstance(action, rg.Yield)]
    return list(actions)


def _rate(outlook: Outlook, action: rg.Action) -> float:
    after = outlook.after(action)
    if isinstance(after, float):
        return after
    # Far from the rules that it knows, the network can round to an end of the scale.
    return min(max(network_for(outlook.view.players)(after), LOSS + 1e-9), 1 - 1e-9)
