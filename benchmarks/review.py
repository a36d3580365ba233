"""Whether `review` finds blunders, is right about what it flags, is fair, and is quick.

What a move *really* costs is measured on far more guesses than a review plays, and on other ones.
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, islice
from typing import NamedTuple

import regicide as rg
from regicide.analysis import Verdict, analyze, review
from regicide.analysis._review import MISTAKE
from regicide.bots import casual_bot, expert_bot, play_out, warm_up

BLUNDER = 0.25


class Blunder(NamedTuple):
    cost: float
    is_flagged: bool


class Flag(NamedTuple):
    claimed: float
    cost: float


class Reviewed(NamedTuple):
    moves: int
    seconds: float
    flags: list[Flag]
    games: float
    """How many games a typical verdict rests on."""


class Twins(NamedTuple):
    """One move in two states that look the same to its player."""

    same_verdict: bool
    same_result: bool
    """Whether the expert, playing on, then won both or lost both."""


@cache
def real_cost(view: rg.View, action: rg.Action, better: rg.Action, games: int) -> float:
    found = dict(analyze(view, actions=[action, better], games=games, seed="a far larger sample"))
    return found[better].win_rate - found[action].win_rate


def verdict_on(state: rg.State, action: rg.Action) -> Verdict:
    return review(rg.Game(state).play(action)).moves[0]


def decisions(seed: str) -> Iterator[tuple[rg.State, rg.Action]]:
    """A random decision from each of many games by the expert, with a random legal move."""
    rng = random.Random(seed)
    for number in count():
        game = play_out(rg.new_game(number % 4 + 1, seed=f"{seed}/{number}"), expert_bot, rng)
        for moves in rng.sample(range(len(game.moves)), min(3, len(game.moves))):
            state = game.at(moves).state
            yield state, rng.choice(rg.legal_actions(state))


def blunders(planted: Iterable[tuple[rg.State, rg.Action]], games: int) -> Iterator[Blunder]:
    """The moves that really cost 25 points or more, against the best of all legal moves.

    A short look picks that best move, and passes over the moves that are far from a blunder.
    """
    for state, action in planted:
        view = rg.observe(state, state.turn)
        look = dict(analyze(view, moves=1024, games=32, seed="a short look"))
        best = next(iter(look))
        if look[best].win_rate - look[action].win_rate < BLUNDER / 2:
            continue
        if real_cost(view, action, best, games // 10) < BLUNDER * 0.7:
            continue
        if (cost := real_cost(view, action, best, games)) >= BLUNDER:
            yield Blunder(cost, verdict_on(state, action).is_mistake)


def casual_games(seed: str) -> Iterator[rg.Game]:
    for number in count():
        state = rg.new_game(number % 4 + 1, seed=f"{seed}/{number}")
        yield play_out(state, casual_bot, random.Random(state.seed))


def reviewed(game: rg.Game, games: int, limit: float | None = None) -> Reviewed:
    """Time a review, and measure the real cost of each move that it flags."""
    began = time.process_time()
    verdicts = review(game, seconds=limit).moves
    seconds = time.process_time() - began
    flags = []
    for moves, verdict in enumerate(verdicts):
        if verdict.is_mistake:
            view = rg.observe(game.at(moves).state, verdict.seat)
            cost = real_cost(view, verdict.action, verdict.best, games)
            flags.append(Flag(verdict.best_chance - verdict.chance, cost))
    return Reviewed(len(verdicts), seconds, flags, statistics.median(v.games for v in verdicts))


def twins(seed: str) -> Iterator[Twins]:
    """The second state has other cards in the partners' hands, in the Tavern and in the Castle."""
    rng = random.Random(seed)
    for state, action in decisions(seed):
        pair = state, rg.determinize(rg.observe(state, state.turn), rng)
        verdicts = {verdict_on(one, action) for one in pair}
        results = {play_out(rg.apply(one, action), expert_bot, rng).state.won for one in pair}
        yield Twins(len(verdicts) == 1, len(results) == 1)


def show_blunders(found: list[Blunder]) -> None:
    print(f"{sum(one.is_flagged for one in found)} of {len(found)} planted blunders were flagged")
    small = [one.is_flagged for one in found if one.cost <= 0.30]
    print(f"  of those that cost 30 points or less: {sum(small)} of {len(small)}")


def show_reviews(found: list[Reviewed]) -> None:
    flags = [flag for one in found for flag in one.flags]
    print(f"{len(flags)} flags in {sum(one.moves for one in found)} moves of {len(found)} games")
    print(f"  games for a verdict, at the median: {statistics.median(r.games for r in found):.0f}")
    print(f"  really cost 10 points or more: {sum(flag.cost >= MISTAKE for flag in flags)}")
    if flags:
        claimed, cost = (100 * statistics.mean(column) for column in zip(*flags, strict=True))
        print(f"  the least real cost: {100 * min(flag.cost for flag in flags):.1f} points")
        print(f"  the mean cost: {claimed:.1f} points by the review, {cost:.1f} really")
    # A short game's moves are all early ones, which take the longest to play out.
    if times := [70 * one.seconds / one.moves for one in found if one.moves >= 50]:
        median = statistics.median(times)
        print(f"CPU seconds for 70 moves, in the {len(times)} games of 50 moves or more:")
        print(f"  {median:.1f} ({min(times):.1f} to {max(times):.1f})")


def show_twins(found: list[Twins]) -> None:
    print(f"{len(found)} moves, each with two deals of the hidden cards")
    print(f"  the game was then won in one and lost in the other: {sum(not r for _, r in found)}")
    print(f"  the verdicts differed: {sum(not same for same, _ in found)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blunders", type=int, default=100)
    parser.add_argument("--reviews", type=int, default=40)
    parser.add_argument("--seconds", type=float, nargs="+", default=[None], help="time limits")
    parser.add_argument("--twins", type=int, default=100)
    parser.add_argument("--games", type=int, default=4000, help="the size of the larger sample")
    parser.add_argument("--seed", default="review")
    options = parser.parse_args()
    seed, games = options.seed, options.games
    warm_up()
    played = list(islice(casual_games(f"{seed}/games"), options.reviews))
    for limit in options.seconds if played else ():
        print(f"With seconds={limit}:")
        show_reviews([reviewed(game, games, limit) for game in played])
    show_blunders(list(islice(blunders(decisions(f"{seed}/blunders"), games), options.blunders)))
    show_twins(list(islice(twins(f"{seed}/twins"), options.twins)))


if __name__ == "__main__":
    main()
