import pytest

from benchmarks.intervals import coverage, report_of
from regicide.bots import Report


def test_the_counts():
    report = Report((1, 0, 2, *[0] * 9, 1), 1)
    assert (report.games, report.wins, report.win_rate, report.mean_defeated) == (4, 1, 0.25, 4)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    report = report_of(wins, games)
    assert report.interval == pytest.approx(interval, abs=1e-4)
    assert report.interval[0] <= report.win_rate <= report.interval[1]


@pytest.mark.parametrize(
    ("first", "second", "interval"),
    [
        ((56, 70), (48, 80), (0.0524, 0.3339)),
        ((9, 10), (3, 10), (0.1705, 0.8090)),
        ((5, 56), (0, 29), (-0.0381, 0.1926)),
        ((0, 10), (0, 20), (-0.1611, 0.2775)),
        ((10, 10), (0, 20), (0.6791, 1)),
    ],
)
def test_the_interval_of_a_difference_is_newcombes(first, second, interval):
    """The examples are from his paper (Statistics in Medicine, 1998)."""
    first, second = report_of(*first), report_of(*second)
    low, high = first.difference_interval(second)
    assert (low, high) == pytest.approx(interval, abs=1e-4)
    assert second.difference_interval(first) == pytest.approx((-high, -low))
    assert -1 <= low <= high <= 1


@pytest.mark.parametrize("rates", [(0.5, 0.4), (0.99, 0.9), (0.02, 0.1), (0.99, 0.02), (1, 0.9)])
def test_it_covers_the_true_difference_about_95_times_in_100(rates):
    assert 0.93 < coverage(*rates, games=200) < 0.98


def test_it_takes_only_a_report():
    with pytest.raises(TypeError, match="other must be a Report, not float"):
        report_of(1, 2).difference_interval(0.5)
