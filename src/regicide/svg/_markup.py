"""Writing SVG: elements, labels, text that fits its place, and whole documents.

Pictures use only plain shapes and attributes. They have no ids, classes or styles, so that two
pictures on one page cannot affect each other, and simple converters can draw them.
"""

import re
import unicodedata
from html import escape

from regicide._text import Voice

# Converters do not always know the generic families, so each list names a font for each system.
SANS = "'Segoe UI',Helvetica,Arial,'Liberation Sans','DejaVu Sans','Noto Sans',sans-serif"
SERIF = f"Georgia,'DejaVu Serif','Liberation Serif','Noto Serif',{SANS}"

# How wide letters are, as a share of the font size, in the widest of those fonts when it is bold.
_WIDTHS = {
    letter: width
    for letters, width in [
        (" ijlI.,:;'’!¡|", 0.38),
        ("frt()[]/-", 0.5),
        ("csz", 0.6),
        ("aekovxy0123456789EFLSTJ", 0.7),
        ("bdghnpqu", 0.72),
        ("mwMW@%", 1.1),
        ("\u01c4\u01c5\u01c6\u2031\u2e3a\u2e3b\ufdfa\ufdfb", 3),  # ligatures and long dashes
        ("\ufdfd\U00012419\U0001242b\ua9c5", 11),  # people choose these because they are so wide
    ]
    for letter in letters
}
_BOLD_TO_PLAIN = 0.9
_MOST_LETTERS = 80
# What a line cannot break: a Chinese letter with its punctuation, or the letters up to a space.
_WORD = re.compile("(?:[\u2e80-\u9fff][\u3001\u3002\uff01-\uff1f]*|[^ \u2e80-\u9fff]+) *")


class Labels(Voice):
    """Call it with a key of the language's `[picture]` table, or of another `table`."""

    table = "picture"

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.say(f"{self.table}.{key}", **facts)


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def element(tag: str, *children: str, **attributes: str | float) -> str:
    """An element around `children`, which are markup. `font_size` is written as `font-size`."""
    written = ""
    for name, value in attributes.items():
        shown = escape(value, False) if isinstance(value, str) else number(value)
        written += ' {}="{}"'.format(name.replace("_", "-"), shown.replace('"', "&quot;"))
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def placed(x: float, y: float, *children: str, scale: float = 1) -> str:
    scaled = "" if scale == 1 else f" scale({number(scale)})"
    return element("g", *children, transform=f"translate({number(x)} {number(y)}){scaled}")


def box(
    x: float, y: float, width: float, height: float, radius: float, **paint: str | float
) -> str:
    return element("rect", x=x, y=y, width=width, height=height, rx=radius, **paint)


def path(outline: str, fill: str, **paint: str | float) -> str:
    return element("path", d=outline, fill=fill, **paint)


def text(
    x: float,
    y: float,
    words: str,
    size: float,
    fill: str,
    *,
    anchor: str = "start",
    bold: bool = False,
    serif: bool = False,
    room: float | None = None,
) -> str:
    """One line of text on the baseline `y`. It is made smaller if it is wider than `room`."""
    if room is not None and (width := width_of(words, size, bold=bold)) > room:
        size *= room / width
    font = {"font_weight": "bold"} if bold else {}
    if serif:
        font["font_family"] = SERIF
    content = escape(words, False)
    return element("text", content, x=x, y=y, font_size=size, fill=fill, text_anchor=anchor, **font)


def width_of(words: str, size: float, *, bold: bool = True) -> float:
    """A generous estimate, because the font is chosen only when the picture is shown."""
    width = size * sum(map(_letter_width, unicodedata.normalize("NFD", words)))
    return width if bold else width * _BOLD_TO_PLAIN


def _letter_width(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):  # accents and joiners
        return 0
    if unicodedata.east_asian_width(letter) in "WF" and unicodedata.category(letter)[0] in "LP":
        return 1 / _BOLD_TO_PLAIN  # Chinese letters and their punctuation are square
    if letter.isascii() or _is_right_to_left(letter):
        return 0.86
    return 1.1 if letter.isalpha() else 1.3  # other scripts; emoji and symbols


def shortened(words: str, size: float, room: float) -> str:
    """The words, cut short with an ellipsis if they would be wider than `room` in bold."""
    if len(words) <= _MOST_LETTERS and width_of(words, size) <= room:
        return words
    words = words[:_MOST_LETTERS]
    while words and width_of(words, size) + size > room:
        words = words[:-1]
    return words.rstrip() + "…"


def wrapped(words: str, size: float, room: float, *, bold: bool = False) -> list[str]:
    """The words in lines that fit `room`."""
    lines = [""]
    for word in _WORD.findall(words):
        if lines[-1] and width_of(lines[-1] + word.rstrip(), size, bold=bold) > room:
            lines.append("")
        lines[-1] += word
    return [line.strip() for line in lines]


def document(
    width: float,
    height: float,
    *children: str,
    title: str,
    voice: Voice,
    description: str = "",
    scale: float = 1,
) -> str:
    """A whole picture. Screen readers say its `title`, and then its `description`."""
    if voice.is_right_to_left:
        # Browsers move a line whose `direction` is rtl to the other side of its anchor, and
        # converters ignore that attribute. Unicode's own marks work alike in both.
        marked = re.sub("[^>]+(?=</text>)", _mark_direction, "".join(children))
        children = (element("g", marked, direction="ltr"),)
    return element(
        "svg",
        element("title", escape(title, False)),
        description and element("desc", escape(description, False)),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        width=max(round(width * scale), 1),
        height=max(round(height * scale), 1),
        viewBox=f"0 0 {number(width)} {number(height)}",
        role="img",
        lang=voice.code,
        # Inside a page, text would otherwise take these from the words around the picture.
        direction="rtl" if voice.is_right_to_left else "ltr",
        font_family=SANS,
        font_style="normal",
        font_weight="normal",
        letter_spacing="normal",
    )


def _mark_direction(line: re.Match[str]) -> str:
    """A line with no right-to-left letter is left alone: it may be a sentence in English."""
    return f"\u2067{line[0]}\u2069" if any(map(_is_right_to_left, line[0])) else line[0]


def _is_right_to_left(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL")
