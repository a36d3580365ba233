"""The speed of the engine, the expert and the environments, each as a ratio to a peer."""

import random
import statistics
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import Any, TypeVar

import regicide as rg
from benchmarks.harness import Workload, chess_play, random_play, rates, ratio
from regicide.bots import Bot, expert_bot, play_out, random_bot
from regicide.envs import aec_env, solo_env

T = TypeVar("T")

SOLO = solo_env()
TABLES = [aec_env(players) for players in (1, 2, 3, 4)]


def states_from(bot: Bot, games: int) -> list[rg.State]:
    """Every decision of some whole games, with 1 to 4 players alike."""
    played = [play_out(rg.new_game(n % 4 + 1, seed=n), bot, random.Random(n)) for n in range(games)]
    return [game.at(number).state for game in played for number in range(len(game.moves))]


def over(items: Sequence[T], call: Callable[[T, random.Random], object], size: int) -> Workload:
    """Each round goes on through the items, so that caches are no warmer than in real use."""
    endless = cycle(items)

    def workload(rng: random.Random) -> int:
        for item in islice(endless, size):
            call(item, rng)
        return size

    return workload


def pick(mask: Any, rng: random.Random) -> int:
    allowed = mask.nonzero()[0]
    return int(allowed[rng.randrange(len(allowed))])


def gymnasium_play(rng: random.Random) -> int:
    env, steps = SOLO, 0
    env.reset(seed=rng.getrandbits(32))
    for _ in range(30):
        (_, info), done = env.reset(), False
        while not done:
            _, _, done, _, info = env.step(pick(info["action_mask"], rng))
            steps += 1
    return steps


def pettingzoo_play(rng: random.Random) -> int:
    """The steps that finished agents take with `None` cost time, but are not counted."""
    steps = 0
    for env in TABLES:
        env.reset(seed=rng.getrandbits(32))
        for _ in range(10):
            env.reset()
            for _ in env.agent_iter():
                seen, _, done, _, _ = env.last()
                env.step(None if done else pick(seen["action_mask"], rng))
                steps += not done
    return steps


def main() -> None:
    plays = {"engine": random_play, "Gymnasium": gymnasium_play, "PettingZoo": pettingzoo_play}
    found = rates({"chess": chess_play, **plays})
    print(
        f"Random play, as a multiple of python-chess's {statistics.median(found['chess']):,.0f}/s:"
    )
    for name in plays:
        rate = statistics.median(found[name])
        print(f"  {name}: {ratio(found[name], found['chess'])}, {rate:,.0f} steps/s")

    states = states_from(expert_bot, 100)
    views = [rg.observe(state, state.turn) for state in states]
    every_view = [rg.observe(state, seat) for state in states for seat in range(state.players)]
    moves = [(view, random_bot(view, random.Random(n))) for n, view in enumerate(views)]
    picks = [(state, list(move[1].cards)[:1]) for state, move in zip(states, moves, strict=True)]
    for items in (states, views, every_view, moves, picks):
        random.Random(0).shuffle(items)
    calls = {
        "observe": over(states, lambda state, _: rg.observe(state, state.turn), 2000),
        "preview": over(moves, lambda move, _: rg.preview(*move), 1000),
        "select": over(picks, lambda pick, _: rg.select(*pick), 1000),
        "determinize": over(every_view, rg.determinize, 1000),
        "expert_bot": over(views, expert_bot, 80),
    }
    found = rates({"engine": random_play, **calls})
    print("A call on the states of the expert's games, in steps of random play:")
    for name in calls:
        micros = 1e6 / statistics.harmonic_mean(found[name])
        print(f"  {name}: {ratio(found['engine'], found[name])}, mean {micros:,.0f} µs")


if __name__ == "__main__":
    main()
