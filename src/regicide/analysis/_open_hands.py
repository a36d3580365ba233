"""Questions about a state, in which every hand is seen: can it be won, and how hard is it?"""

from collections.abc import Callable, Sequence

import regicide as rg
from regicide import _search
from regicide._checks import check_range, check_type
from regicide.analysis._playouts import Job
from regicide.bots import Bot, Report, casual_bot
from regicide.bots._simulate import report_of

MAX_EFFORT, MAX_PLAYS, MAX_POSITIONS = 10_000, 20, 1_000_000
# About how many moves it takes to defeat one enemy.
_MOVES_PER_ENEMY = 6


def forced_wins(state: rg.State, *, plays: int = 4) -> tuple[tuple[rg.Action, int], ...]:
    """Each action after which the game can be won whatever is drawn, quickest first.

    An action comes with the fewest plays that its win needs. Each `Play`, `PlayJester` and `Use`
    counts as a play, this action included. The search sees every hand, as a puzzle does, and never
    the seed. A win must hold however dice fall. Added in 1.2.

    >>> from regicide.analysis import forced_wins
    >>> state = rg.position(hands=["10S 10C 10H"], enemy="KD", damage=10, castle="", flips_left=0)
    >>> forced_wins(state)
    ((Play('10S'), 2),)

    Args:
        state: Any state. If its game is over, it has no action, so the result is empty.
        plays: The most plays that a win may take: 1 to 20.

    Raises:
        InvalidSetup: `plays` is out of range.
        RegicideError: The search passed 1,000,000 positions. It never gives a partial answer.
            A position counts as five, unless a solo player fights the last enemy and no variant
            acts during play. Or it met a line of over 150 moves, which a variant can allow.
    """
    check_type("state", state, rg.State, "a view hides the other hands")
    plays = check_range("plays", plays, 1, MAX_PLAYS)
    return tuple(_search.forced_wins(state, plays, MAX_POSITIONS).items())


def solve(state: rg.State, *, effort: int = 128) -> rg.Game | None:
    """Could this deal have been won? The search knows the seed, and so it knows every card.

    It returns a won game that starts at `state`. For a solo game, that has the best medal that it
    finds. `None` means that it found no win, which is no proof that there is none. Equal
    arguments give an equal result. Added in 1.1.

    >>> from regicide.analysis import solve
    >>> state = rg.position(hands=["10S 10C 10H"], enemy="KD", damage=10, castle="", seed=1)
    >>> game = solve(state)
    >>> [str(move.action) for move in game.moves], game.state.medal
    (['play 10S', 'discard 10H', 'play 10C'], <Medal.GOLD: 'gold'>)

    Args:
        state: Where to start. For the deal of a game, pass `game.start`.
        effort: How hard to search: 1 to 10,000. Small searches are tried first, so more effort
            takes more time only on the deals that need it.

    Raises:
        InvalidSetup: `effort` is out of range. Or the game is not over, and it has no seed or has
            a variant that acts during play.
    """
    _check_deal(state)
    effort = check_range("effort", effort, 1, MAX_EFFORT)
    if state.is_over:
        return rg.Game(state) if state.won else None
    return _search.solve(state, effort)


def difficulty(
    state: rg.State,
    *,
    games: int = 200,
    seed: int | str = 0,
    progress: Callable[[int], object] | None = None,
    bot: Bot | Sequence[Bot] = casual_bot,
) -> Report:
    """Is this deal easy or hard? `casual_bot` plays it many times, with new mistakes each time.

    The higher the report's `win_rate`, the easier the deal. The bot is not a model of people, so
    use the rate to compare deals. Equal arguments give an equal report. Added in 1.1.

    >>> from regicide.analysis import difficulty
    >>> difficulty(rg.position(hands=["10C"], enemy="KS", damage=20, castle="")).win_rate
    1.0

    Args:
        state: Where to start. If its game is over, every game has that result.
        games: How many times to play it: 1 to 1,000,000.
        seed: Chooses the bot's mistakes. Game `n`, from 0, is
            `play_out(state, bot, random.Random(f"{seed}/{n}"))`.
        progress: Called after each game with the number of games done so far.
        bot: The bot that plays, or one for each seat. Added in 1.2.

    Raises:
        InvalidSetup: `games` is out of range, or the game is not over and has no seed.
    """
    _check_deal(state)
    job = Job(state.players, games, seed, bot, progress=progress)
    games, bots = job.games, job.bots
    if state.is_over:
        job.progress(games)
        return report_of(state.enemy_count, [(state.defeated, True)] * games)
    usual_moves = _MOVES_PER_ENEMY * (state.enemy_count - state.defeated)
    seconds = _search.prepare_games(bots, state.rules, games, usual_moves)
    player, ends = _search.GameSeries(bots, state.rules, _search.MAX_GAME_MOVES, seconds), []
    for number in range(games):
        try:
            ends.append(player.play_on(state, f"{job.seed}/{number}"))
        except _search.BotFailure as failure:  # the caller gets the bot's own error
            raise failure.__cause__ or failure from None
        job.progress(number + 1)
    return report_of(state.enemy_count, ends)


def _check_deal(state: rg.State) -> None:
    check_type("state", state, rg.State, "such as game.start")
    if state.seed is None and not state.is_over:
        raise rg.InvalidSetup(
            "this state has no seed, so the order of its cards is not known:"
            " win_chance and review work without one"
        )
