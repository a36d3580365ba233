"""The green felt that tables and charts are drawn on, and the colours that show well on it.

Because a picture brings its own background, it looks the same on a light page and a dark one.
"""

from regicide.svg._markup import box

FELT, PANEL, LINE = "#174539", "#10332b", "#4c7468"
INK, SOFT = "#f3eedf", "#b5c7bf"
GOLD, BLOOD, ROSE, STEEL = "#e9c46a", "#bd352a", "#ff9d8f", "#8ec5e8"

WIDTH = 640
MARGIN = 20
INNER = WIDTH - 2 * MARGIN
# The smallest letters. They are 12 pixels high when a phone shows the picture 360 pixels wide.
SMALL = 22


def felt(height: float) -> str:
    return box(1, 1, WIDTH - 2, height - 2, 16, fill=FELT, stroke=LINE, stroke_width=2)
