"""How the server says no."""

from pydantic import ValidationError


class Refused(Exception):
    """A request that is not carried out.

    The page has its own words for each `code`, in `static/words/`. `text` adds any detail.
    """

    def __init__(self, code: str, text: str | None = None) -> None:
        super().__init__(code, text)
        self.code, self.text = code, text

    def frame(self) -> dict[str, object]:
        return {"type": "refused", "code": self.code, "text": self.text}


def malformed(error: ValidationError) -> Refused:
    first = error.errors()[0]
    return Refused("malformed", ": ".join([*map(str, first["loc"]), first["msg"]])[:200])
