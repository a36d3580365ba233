"""The format's version, and the limits past which a document is refused unread."""

from regicide._errors import FormatError

FORMAT = 4  # the latest one
MAX_BYTES = 5_000_000
MAX_MOVES = 10_000
MAX_REPORTS = 20_000  # what a tracker is told: its moves, and the cards between them
MAX_DEPTH = 16
MAX_VALUES = 1_000_000  # a game of MAX_MOVES has a small part of this


def check_moves(count: int) -> None:
    if count > MAX_MOVES:
        raise FormatError(f"a saved game may have at most {MAX_MOVES:,} moves, not {count:,}")


def check_reports(count: int) -> None:
    if count > MAX_REPORTS:
        raise FormatError(f"a tracker may have at most {MAX_REPORTS:,} reports, not {count:,}")


def check_size(document: object) -> None:
    """Go through the data one level at a time. Data that contains itself is then just too deep."""
    if isinstance(document, dict) and isinstance(moves := document.get("moves"), list | tuple):
        check_moves(len(moves))
    if isinstance(document, dict) and isinstance(told := document.get("reports"), list | tuple):
        check_reports(len(told))
    level, count = [document], 1
    for _ in range(MAX_DEPTH):
        nested = [value for value in level if isinstance(value, dict | list | tuple)]
        count += sum(map(len, nested))
        if count > MAX_VALUES:
            raise FormatError(f"a document may hold at most {MAX_VALUES:,} values")
        level = [item for v in nested for item in (v.values() if isinstance(v, dict) else v)]
    if level:
        raise too_deep()


def too_deep() -> FormatError:
    return FormatError(f"a document may be nested at most {MAX_DEPTH} levels deep")


def check_format(document: object) -> None:
    """Look at the version first, because the rest of a newer document may not make sense."""
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is int and version > FORMAT:
        raise FormatError(
            f"format: this is of a newer format than {FORMAT}, the latest that this release"
            " reads; upgrade the library to open it"
        )
