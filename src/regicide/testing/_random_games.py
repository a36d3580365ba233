"""Random starts and moves that reach the rare parts of a game."""

import random

import regicide as rg


def choose(state: rg.State, rng: random.Random) -> rg.Action:
    """Any legal action, but most often a Jester where it would free Spades: that is rare.

    Offers, however few or many they are, get one move in three.
    """
    actions = rg.legal_actions(state)
    if 0 < (offers := sum(isinstance(action, rg.Use) for action in actions)) < len(actions):
        actions = actions[-offers:] if rng.random() < 1 / 3 else actions[:-offers]
    jesters = [action for action in actions if isinstance(action, rg.PlayJester)]
    held_back = state.enemy is not None and state.enemy.held_back
    return rng.choice(jesters if jesters and held_back and rng.random() < 0.8 else actions)


def part_way(new: rg.State, defeated: int, rng: random.Random) -> rg.State:
    """The cards of a new game, scattered as they might be after some enemies have fallen."""
    if new.enemy is None:
        return new
    royals = sorted(new.castle | new.enemy.card, key=lambda card: (card.rank, rng.random()))
    defeated %= len(royals)
    loose = [card for cards in (*new.hands, *new.tavern, new.discard) for card in cards]
    loose += royals[:defeated]
    rng.shuffle(loose)
    if rng.random() < 0.5:  # cards are taken from the end, so this deals the Jesters out
        loose.sort(key=lambda card: card.rank is rg.Rank.JESTER)

    def take(most: int, least: int = 0) -> list[rg.Card]:
        return [loose.pop() for _ in range(min(rng.randint(least, most), len(loose)))]

    limit = new.rules.hand_limits[new.players - 1]
    hands = [take(limit, least=limit // 2) for _ in range(new.players)]
    tavern = [take(rng.choice([1, 4, 16])) for _ in range(rng.randint(0, 3))]
    unhurt = rg.position(hands=hands, enemy=royals[defeated], rules=new.rules).enemy
    assert unhurt is not None
    damage = rng.randrange(unhurt.max_health)
    return rg.position(
        hands=hands,
        enemy=royals[defeated],
        damage=damage,
        spades=rng.randint(0, min(damage, 30)),
        tavern=tavern,
        discard=loose,
        castle=royals[defeated + 1 :],
        turn=new.turn,
        flips_left=rng.randint(0, new.flips_left),
        rules=new.rules,
        seed=new.seed,
        memory=new.memory,
        aside=new.aside,
    )
