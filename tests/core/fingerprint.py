"""Seeded games and move counts, printed so that other interpreters can be compared."""

import hashlib
import json
import random

import regicide as rg

EASY = rg.Rules(enemy_health=(8, 12, 16), enemy_attack=(1, 2, 3))


def transcript(players, seed, rules):
    rng = random.Random(players)
    state = rg.new_game(players, seed=seed, rules=rules)
    lines = [f"{state.enemy.card} / " + " / ".join(map(str, state.hands))]
    while not state.is_over:
        legal = rg.legal_actions(state)
        action = legal[int(rng.random() * len(legal))]
        state, events = rg.apply_with_events(state, action)
        dealt = [e.card for e in events if isinstance(e, rg.Drew | rg.EnemyRevealed)]
        dealt += [card for e in events if isinstance(e, rg.Healed) for card in e.cards]
        lines.append(" ".join([str(action), f"of {len(legal)}", *map(str, dealt)]))
    return [*lines, str(state.outcome)]


def count_moves(state, depth):
    legal = rg.legal_actions(state)
    return (
        len(legal) if depth == 1 else sum(count_moves(rg.apply(state, a), depth - 1) for a in legal)
    )


def fingerprint():
    found = {}
    for players in (1, 2, 3, 4):
        start = rg.new_game(players, seed=2020)
        many = [
            transcript(players, seed, rules)
            for seed in (*range(20), "", "año 🂡", -1)
            for rules in (rg.RULEBOOK, rg.SIMPLIFIED, EASY)
        ]
        dealt = rg.new_game(players, dealer=rg.RandomDealer(random.Random(1)))
        found[str(players)] = {
            "game": transcript(players, 7, EASY),
            "move counts": [count_moves(start, depth) for depth in (1, 2, 3, 4)],
            "more games": hashlib.sha256(json.dumps(many).encode()).hexdigest(),
            "random dealer": [str(hand) for hand in dealt.hands],
        }
    return found


if __name__ == "__main__":
    print(json.dumps(fingerprint(), indent=1))
