"""The old home of names that have moved. Import them from their own modules."""

from regicide._core.checks import check_range, check_type, wrong_type
from regicide._core.exceptions import FormatError, InvalidSetup, ParseError, RegicideError
from regicide._core.messages import ENGLISH, quote, seat_label

MISREADINGS = {key[6:]: text for key, text in ENGLISH.items() if key.startswith("parse.")}

__all__ = [
    "MISREADINGS",
    "FormatError",
    "InvalidSetup",
    "ParseError",
    "RegicideError",
    "check_range",
    "check_type",
    "quote",
    "seat_label",
    "wrong_type",
]
