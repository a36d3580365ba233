"""`add_language`: reading a translator's file, and refusing one that has a mistake."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from regicide._checks import is_int
from regicide._core.cards import Rank
from regicide._errors import FormatError
from regicide._languages import catalog
from regicide._languages.messages import quote
from regicide._languages.speaker import PLACEHOLDER, printable

_MAX_BYTES = 500_000
# Sentences are filled into one another, so without these a short file could make a huge text.
_MAX_LETTERS, _MAX_REPEATS = 5_000, 3
_CODE = re.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_RANKS = [rank.name.lower() for rank in Rank]
# English needs no gender for "the" and "this", but other languages do.
_MORE_FACTS = {"card.the": {"card"}, "explain.royal": {"card"}}
# In these tables English writes cards as 7S, and another language may spell them out.
_WITH_NOTATION = ("refusal.", "report.", "parse.", "choice.")
_CARD_FACTS = {"card", "cards", "missing"}


def add_language(path: str | os.PathLike[str]) -> str:
    """Read a language file, for this process, and return its code. Added in 1.2.

    The code is the file's name without `.toml`, such as `pt` or `pt-BR`. From then on every `lang`
    argument takes it. It replaces a language that has the same code. The file is only data, and
    each sentence that it lacks is said in English.

    Raises:
        FormatError: The file has a mistake. The message gives the key and the cause.
        OSError: The file cannot be read.
    """
    name = os.path.basename(os.fsdecode(path))
    with open(path, "rb") as file:
        content = file.read(_MAX_BYTES + 1)
    try:
        language = catalog.Language(_code_in(name), _tables_in(content))
        _check(language)
    except (ValueError, RecursionError) as mistake:
        raise FormatError(printable(f"{name}: {mistake}")) from None
    catalog.add(language)
    return language.code


def _code_in(name: str) -> str:
    code, extension = os.path.splitext(name)
    if extension.lower() != ".toml" or not _CODE.fullmatch(code):
        raise ValueError(
            "name the file like pt.toml or pt-BR.toml: up to 40 of A-Z, a-z, 0-9, - and _"
        )
    return code


def _tables_in(content: bytes) -> dict[str, Any]:
    import tomllib

    if len(content) > _MAX_BYTES:
        raise ValueError(f"a language file may have at most {_MAX_BYTES:,} bytes")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("the file is not in UTF-8: save it again with that encoding") from None
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # The line has the key, which the message of `tomllib` lacks.
        at = re.search(r"at line (\d+)", str(error))
        line = ": " + quote(text.split("\n")[int(at[1]) - 1].strip(), 60) if at else ""
        raise ValueError(f"not valid TOML. {error}{line}") from None


def _check(language: catalog.Language) -> None:
    from regicide._parsing.table import mistakes

    english = catalog.shipped("en").sentences
    for name, table in (("grammar", language.grammar), ("typed", language.typed)):
        if not isinstance(table, dict):
            raise ValueError(f"{name}: must be a table, written [{name}]")
    for key, cause in _grammar_mistakes(language.grammar):
        raise ValueError(f"grammar.{key[:80]}: {cause}")
    for key, cause in mistakes(language.typed):
        raise ValueError(f"typed.{key[:80]}: {cause}")
    for key, sentence in language.sentences.items():
        if key not in english:
            raise ValueError(f"{key[:80]}: {_unknown(key, english)}")
        for cause in _sentence_mistakes(key, sentence, english[key]):
            raise ValueError(f"{key}: {cause}")


def _unknown(key: str, known: Iterable[str]) -> str:
    import difflib

    near = difflib.get_close_matches(key[:80], known, n=1)
    return "there is no such key" + (f" (did you mean {near[0]}?)" if near else "")


def _grammar_mistakes(grammar: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in grammar.items():
        if name == "plurals":
            if not isinstance(value, list) or not all(
                isinstance(counts, list) and all(map(is_int, counts)) for counts in value
            ):
                yield name, "must be a list of lists of numbers, like [[1]] or [[1], [2, 3, 4]]"
        elif name not in ("genders", "and_before", "or_before"):
            yield name, _unknown(name, ["plurals", "genders", "and_before", "or_before"])
        elif not isinstance(value, dict):
            yield name, "must be a table, written in { }"
        elif name == "genders":
            for rank, form in value.items():
                if rank not in _RANKS:
                    yield f"{name}.{rank}", _unknown(rank, _RANKS)
                elif not is_int(form) or form < 1:
                    yield f"{name}.{rank}", "must be the number of a form, from 1"
        else:
            for start, word in value.items():
                yield from ((f"{name}.{start}", cause) for cause in _text_mistakes(word))


def _text_mistakes(text: object) -> Iterator[str]:
    if not isinstance(text, str):
        yield "must be text in quotes"
    elif len(text) > _MAX_LETTERS:
        yield f"may have at most {_MAX_LETTERS:,} characters"
    elif control := re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]", text):
        yield f"has the control character {control[0]!r}"


def _sentence_mistakes(key: str, sentence: str, english: str) -> Iterator[str]:
    """Each check relies on those before it, so only the first mistake may be asked for."""
    yield from _text_mistakes(sentence)
    if not sentence.strip() and not key.startswith("list."):
        yield "is empty: delete the line to use the English words"
    if stray := re.search("{[^{}]*}?|}", PLACEHOLDER.sub("", sentence)):
        yield f"{quote(stray[0])} is not a placeholder: one is a name in braces, like {{count}}"
    used, offered = PLACEHOLDER.findall(sentence), PLACEHOLDER.findall(english)
    facts = {name for name, _ in offered} | _MORE_FACTS.get(key, set())
    for name, style in used:
        if name not in facts:
            listed = ", ".join(f"{{{fact}}}" for fact in sorted(facts)) or "no placeholder"
            yield f"{{{name[:40]}}} is not known here: this sentence takes {listed}"
        styles = _styles(key, name, {known for fact, known in offered if fact == name})
        if "|" not in style and style not in styles:
            listed = " or ".join(_placeholder(name, known) for known in styles)
            yield f"{quote(_placeholder(name, style))} cannot be used here: write {listed}"
    shown = [name for name, style in used if "|" not in style]
    for name in shown:
        if shown.count(name) > _MAX_REPEATS:
            yield f"{{{name}}} may be used at most {_MAX_REPEATS} times"
    for name, style in offered:
        if "|" not in style and name not in shown:
            yield f"the placeholder {{{name}}} is missing"


def _styles(key: str, fact: str, in_english: set[str]) -> list[str]:
    """The ways to write a fact. English shows whether it is a list, cards or something else."""
    if in_english & {"and", "or"}:
        return ["or", "and"]
    if in_english & {"name", "the"} or (fact in _CARD_FACTS and key.startswith(_WITH_NOTATION)):
        return ["name", "the", ""]
    return [""]


def _placeholder(fact: str, style: str) -> str:
    return f"{{{fact}:{style}}}" if style else f"{{{fact}}}"
