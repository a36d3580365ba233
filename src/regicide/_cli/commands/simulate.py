"""`regicide simulate`: many games by a bot, and the report on them."""

import json
from collections.abc import Sequence

import regicide as rg
from regicide import bots
from regicide._cli.commands.workers import workers
from regicide._cli.terminal import speed
from regicide._cli.terminal.console import Terminal, bar
from regicide._cli.terminal.progress import progress_bar


def simulate(
    team: Sequence[bots.Bot],
    rule_sets: list[rg.Rules],
    *,
    games: int,
    seed: str,
    processes: int,
    files: Sequence[str],
    terminal: Terminal,
) -> list[bots.Report]:
    """A report for each set of rules. Each plays the same seeds. `files` define the variants."""
    reports: list[bots.Report] = []
    with (
        speed.explained(terminal, scale=len(rule_sets) / processes),
        progress_bar(terminal.word("simulating"), games * len(rule_sets)) as update,
        workers(processes, files, terminal) as executor,
    ):
        for rules in rule_sets:
            report = bots.simulate(
                team,
                games=games,
                players=len(team),
                rules=rules,
                seed=seed,
                executor=executor,
                progress=lambda done: update(games * len(reports) + done),
            )
            reports.append(report)
    return reports


def as_data(report: bots.Report) -> dict[str, object]:
    names = ("games", "wins", "win_rate", "interval", "defeated", "mean_defeated", "unfinished")
    return {name: getattr(report, name) for name in names}


def print_json(report: bots.Report, other: bots.Report | None = None) -> None:
    data = as_data(report)
    if other is not None:
        data["against"] = as_data(other)
        data["difference"] = report.win_rate - other.win_rate
        data["difference_interval"] = report.difference_interval(other)
    print(json.dumps(data))


def show_report(report: bots.Report, terminal: Terminal) -> None:
    _show_summary(report, terminal)
    for enemies, games in enumerate(report.defeated):
        colour = "green" if enemies == len(report.defeated) - 1 else "red"
        terminal.show(f"{enemies:>3} ", bar(games / max(report.defeated), 36, colour), f" {games}")


def show_comparison(names: list[str], reports: list[bots.Report], terminal: Terminal) -> None:
    for name, report in zip(names, reports, strict=True):
        terminal.heading(name)
        _show_summary(report, terminal)
    report, other = reports
    low, high = report.difference_interval(other)
    points = [f"{100 * share:+.1f}" for share in (report.win_rate - other.win_rate, low, high)]
    facts = dict(zip(("points", "low", "high"), points, strict=True))
    terminal.show("\n", terminal.word("difference", **facts), style="bold")
    verdict = "easier" if low > 0 else "harder" if high < 0 else "no_clear_difference"
    terminal.show(terminal.word(verdict, rules=names[0], other=names[1]))


def _show_summary(report: bots.Report, terminal: Terminal) -> None:
    rate, low, high = (f"{share:.1%}" for share in (report.win_rate, *report.interval))
    counts = {"wins": report.wins, "games": report.games}
    terminal.show(terminal.word("win_rate", rate=rate, low=low, high=high, **counts), style="bold")
    if report.unfinished:
        terminal.show(terminal.word("stopped_games", count=report.unfinished))
    terminal.show(terminal.word("mean_defeated", mean=f"{report.mean_defeated:.2f}"))
