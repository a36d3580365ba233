import re

import pytest

import regicide as rg
from regicide import svg
from tests.svg.pictures import SVG, parsed, pixels, texts_of
from tests.svg.scenes import FIGHT, review_of


def chart(*columns, **options):
    return svg.chart(review_of(*columns), **options)


def test_the_line_follows_the_chances_and_each_mistake_is_marked():
    picture = chart([1, 0.5, 0.75, 0], [1, 1, 0.8, 0], [False, True, False, False])
    root = parsed(picture)
    [line] = [node.get("d") for node in root.iter(SVG + "path") if node.get("stroke-linejoin")]
    points = [tuple(map(float, point.split())) for point in re.split("[ML]", line)[1:]]
    top, bottom = points[0][1], points[3][1]
    assert [(bottom - y) / (bottom - top) for _, y in points] == [1, 0.5, 0.75, 0]
    assert top < bottom
    assert points == sorted(points)
    circles = [(float(c.get("cx")), float(c.get("cy"))) for c in root.iter(SVG + "circle")]
    assert [circle for circle in circles if circle[1] <= bottom] == [(points[1][0], top), points[1]]
    assert "1 mistake" in texts_of(picture)
    assert "Move 2 is a mistake: 50%, where the best move gives 100%." in root[1].text


@pytest.mark.slow
def test_a_game_of_any_length_has_a_chart():
    for count in (0, 1, 2, 2000):
        picture = chart([0.5] * count, [0.5] * count, [False] * count)
        assert "No mistakes" in texts_of(picture)
        assert len(texts_of(picture)) < 20
        assert pixels(picture).size == (640, 336)


def test_a_chart_speaks_the_language():
    picture = chart([1, 0.5], [1, 1], [False, True], lang="fr")
    assert {"1 erreur", "50 %", "Coup"} <= set(texts_of(picture))
    assert parsed(picture).get("lang") == "fr"


def test_only_a_review_has_a_chart():
    for other in (None, FIGHT, [0.5]):
        with pytest.raises(TypeError, match="must be a Review"):
            svg.chart(other)
    with pytest.raises(rg.InvalidSetup, match="lang"):
        chart([], [], [], lang="xx")
