"""How well the expert plays when it sees only a tracker's view, and what a tracked move costs."""

import argparse
import random
import statistics
import time
from collections import defaultdict

import regicide as rg
from benchmarks.harness import random_play
from regicide.bots import expert_bot, play_out


def new_trackers(state: rg.State) -> list[rg.Tracker]:
    assert state.enemy is not None
    enemy = state.enemy.card
    return [rg.Tracker(state.players, n).tell(hand | enemy) for n, hand in enumerate(state.hands)]


def follow(tracker: rg.Tracker, action: rg.Action, events: tuple[rg.Event, ...]) -> rg.Tracker:
    """Tell a tracker a move, and the cards that its seat then sees."""
    seen = rg.redact(events, tracker.seat)
    cards = [e.card for e in seen if isinstance(e, rg.Drew | rg.EnemyRevealed) and e.card]
    return tracker.play(action).tell(cards)


def advised_game(state: rg.State, seconds: dict[int, list[float]]) -> bool:
    """Play with one tracker for each seat. Each move's time goes under the move's number."""
    trackers, rng = new_trackers(state), random.Random(0)
    views, number = [tracker.view for tracker in trackers], 0
    while not state.is_over:
        action = expert_bot(views[state.turn], rng)
        state, events = rg.apply_with_events(state, action)
        for seat, tracker in enumerate(trackers):
            began = time.process_time()
            trackers[seat] = follow(tracker, action, events)
            views[seat] = trackers[seat].view
            seconds[number].append(time.process_time() - began)
        number += 1
    return state.won


def step_seconds() -> float:
    began = time.process_time()
    steps = random_play(random.Random())
    return (time.process_time() - began) / steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    games = parser.parse_args().games
    seconds: dict[int, list[float]] = defaultdict(list)
    steps = []
    for players in (1, 2, 3, 4):
        advised = usual = 0
        for number in range(games):
            state = rg.new_game(players, seed=f"tracker/{number}")
            advised += advised_game(state, seconds)
            usual += play_out(state, expert_bot, random.Random(0)).state.won
            if number % 20 == 0:
                steps.append(step_seconds())
        print(f"{players}: {advised / games:.1%} through trackers, {usual / games:.1%} as usual")
    step = statistics.median(steps)
    print("A move (play, tell and view), in steps of random play:")
    for first in range(0, max(seconds) + 1, 20):
        costs = sorted(s / step for n in range(first, first + 20) for s in seconds.get(n, ()))
        mean, high = statistics.mean(costs), costs[len(costs) * 999 // 1000]
        print(f"  moves {first + 1} to {first + 20}: mean {mean:.0f}, 99.9% under {high:.0f}")


if __name__ == "__main__":
    main()
