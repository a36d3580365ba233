"""`add_language`: reading a translator's file, and refusing one that has a mistake."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from regicide._checks import is_int
from regicide._core.cards import Rank
from regicide._errors import FormatError
from regicide._languages import catalog
from regicide._languages.messages import quote
from regicide._languages.speaker import PLACEHOLDER, printable
from regicide._parsing.table import LISTS, PATTERNS, SYMBOL, is_special, phrases

_MAX_BYTES = 500_000
# Sentences are filled into one another, so without these a short file could make a huge text.
_MAX_LETTERS, _MAX_REPEATS, _MAX_FORMS = 5_000, 3, 30
_RANKS = [rank.name.lower() for rank in Rank]
# A sentence may use these or leave them out. English needs no gender for "the" and "this".
_OPTIONAL_FACTS = {"card.the": {"card"}, "explain.royal": {"card"}}
_OPTIONAL_FACTS |= {"explain.damage": {"count"}, "explain.but.damage": {"count", "other_count"}}
_OPTIONAL_FACTS |= {"explain.no_diamond": {"other"}, "explain.cards_paid.none": {"other"}}
# Nothing says these sentences any more, but a translator's file may still have them.
_UNUSED_KEYS = {"refusal.forbidden", "command.variant", "command.name_the_rules", "explain.shields"}
_UNUSED_KEYS |= {f"explain.{k}" for k in ("better", "equal", "other_move", "enemy", "forced_win")}
_UNUSED_KEYS |= {"explain.draws.more", "explain.last_diamond", "explain.exact_kill.always"}
_UNUSED_KEYS |= {"command.slow_because.variant", "command.slow_because.bot"}
# In these tables English writes cards as 7S, and another language may spell them out.
_WITH_NOTATION = ("refusal.", "report.", "parse.", "choice.")
_CARD_FACTS = {"card", "cards", "missing"}


def add_language(path: str | os.PathLike[str]) -> str:
    """Read a language file, for this process, and return its code. Added in 1.2.

    The code is the file's name without `.toml`, such as `pt` or `pt-BR`. From then on every `lang`
    argument takes it. It replaces a language that has the same code. The file is only data, and
    each sentence that it lacks is said in English. A regional file, such as `es-MX.toml`, first
    takes what it lacks from `es`.

    Raises:
        FormatError: The file has a mistake. The message gives the key and the cause.
        OSError: The file cannot be read.
    """
    name = os.path.basename(os.fsdecode(path))
    with open(path, "rb") as file:
        content = file.read(_MAX_BYTES + 1)
    try:
        if not (found := re.fullmatch(r"(?ia)([a-z0-9][\w-]{0,39})\.toml", name)):
            raise ValueError("name the file like pt.toml or pt-BR.toml: up to 40 of a-z, 0-9, -, _")
        language = catalog.Language(found[1], _entries_in(content))
        forms = _card_forms(catalog.inheriting(language).sentences)
        for key, value in language.entries.items():
            for cause in _mistakes(key, value, forms):
                raise ValueError(f"{key[:80]}: {cause}")
    except (ValueError, RecursionError) as mistake:
        raise FormatError(printable(f"{name}: {mistake}")) from None
    catalog.add(language)
    return language.code


def _entries_in(content: bytes) -> dict[str, Any]:
    if len(content) > _MAX_BYTES:
        raise ValueError(f"a language file may have at most {_MAX_BYTES:,} bytes")
    try:
        return dict(catalog.flattened(tomllib.loads(text := content.decode("utf-8-sig"))))
    except UnicodeDecodeError:
        raise ValueError("the file is not in UTF-8: save it again with that encoding") from None
    except tomllib.TOMLDecodeError as error:
        # The line has the key, which the message of `tomllib` lacks.
        at = re.search(r"at line (\d+)", str(error))
        line = ": " + quote(text.split("\n")[int(at[1]) - 1].strip(), 60) if at else ""
        raise ValueError(f"not valid TOML. {error}{line}") from None


def _card_forms(sentences: Mapping[str, str]) -> list[str]:
    """The further forms of a card's name. An unused one that is nearly `name` is a slip."""
    own = ["name", "the", "none"]
    used = {style for text in sentences.values() for _, style in PLACEHOLDER.findall(str(text))}
    forms = [key[5:] for key in sentences if re.fullmatch(r"card\.\w{1,40}", key)]
    forms = [form for form in forms if form not in (*own, "and", "or")]
    if len(forms) > _MAX_FORMS:
        raise ValueError(f"card: may have at most {_MAX_FORMS} further forms")
    return [form for form in forms if form in used or not difflib.get_close_matches(form, own)]


def _mistakes(key: str, value: Any, forms: list[str]) -> Iterator[str]:
    """Each check relies on those before it, so only the first mistake may be asked for."""
    match key.split(".", 2):
        case ["grammar" | "typed"] | ["grammar", "genders" | "and_before" | "or_before"]:
            yield f"must be a table, written [{key}]"
        case ["grammar", "plurals"]:
            yield from _plural_mistakes(value)
        case ["grammar", "direction"]:
            if value not in ("ltr", "rtl"):
                yield 'must be "ltr" (left to right) or "rtl" (right to left)'
        case ["grammar", "genders", rank] if rank in _RANKS:
            if not is_int(value) or value < 1:
                yield "must be the number of a form, from 1"
        case ["grammar", "and_before" | "or_before", _]:
            yield from _text_mistakes(value)
        case ["typed", name] if name in PATTERNS:
            yield from _pattern_mistakes(value, PATTERNS[name].split())
        case ["typed", name] if name in LISTS:
            # If a list of cards lacked an entry, each word after the gap would name the wrong card.
            most = "at most " * (name in ("numbers", "counts"))
            if not isinstance(value, list):
                yield "must be a list of texts, written in [ ]"
            if len(value) > LISTS[name] or (len(value) < LISTS[name] and not most):
                yield f'must have {most}{LISTS[name]} entries, not {len(value)} (one may be "")'
            for place, pattern in enumerate(value, 1):
                yield from (f"entry {place} {cause}" for cause in _pattern_mistakes(pattern, []))
        case ["card", form] if form in forms:
            yield from _sentence_mistakes(key, value, {"card", "name", "rank", "suit"}, forms)
        case ["rank", rank, form] if rank in _RANKS and form in forms:
            yield from _sentence_mistakes(key, value, set(), forms)
        case _ if key in catalog.shipped("en").sentences:
            yield from _sentence_mistakes(key, value, _OPTIONAL_FACTS.get(key, set()), forms)
        case _ if key not in _UNUSED_KEYS:
            known = [*catalog.shipped("en").entries, *(f"grammar.genders.{r}" for r in _RANKS)]
            near = difflib.get_close_matches(key[:80], known, n=1)
            yield "there is no such key" + (f" (did you mean {near[0]}?)" if near else "")


def _pattern_mistakes(pattern: Any, allowed: list[str]) -> Iterator[str]:
    if not isinstance(pattern, str):
        yield 'must be text in quotes, like "one way | another way"'
    try:
        found = phrases(pattern)
    except (ValueError, RecursionError) as mistake:
        yield str(mistake) if isinstance(mistake, ValueError) else "has too many brackets"
    if re.search(r"\w[,，、]", pattern):
        yield "has a comma: put | between alternatives, and a space before a comma that is typed"
    for symbol in SYMBOL.findall(pattern):
        if is_special(symbol) and symbol not in allowed:
            yield f"cannot use {quote(symbol)}: it takes {' '.join(allowed) or 'only words'}"
    if any(all(symbol.startswith(("<", "{&")) for symbol in phrase) for phrase in found):
        yield "has an alternative with no word that must be typed"


def _plural_mistakes(rule: object) -> Iterator[str]:
    if isinstance(rule, str):
        try:
            if min(map(catalog.plural_rule(rule), range(200))) < 0:
                yield "gives a form below 0"
        except (ValueError, SyntaxError, ZeroDivisionError) as error:
            yield f"""is not an expression of gettext, like "n != 1": {str(error)[:80]}"""
    elif not isinstance(rule, list) or not all(
        isinstance(counts, list) and all(map(is_int, counts)) for counts in rule
    ):
        yield 'must be a list of lists of numbers, like [[0, 1]], or an expression, like "n > 1"'


def _text_mistakes(text: object) -> Iterator[str]:
    if not isinstance(text, str):
        yield "must be text in quotes"
    elif len(text) > _MAX_LETTERS:
        yield f"may have at most {_MAX_LETTERS:,} characters"
    elif control := re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]", text):
        yield f"has the control character {control[0]!r}"


def _sentence_mistakes(key: str, text: str, optional: set[str], forms: list[str]) -> Iterator[str]:
    yield from _text_mistakes(text)
    if not text.strip() and not key.startswith("list."):
        yield "is empty: delete the line to use the English words"
    if stray := re.search("{[^{}]*}?|}", PLACEHOLDER.sub("", text)):
        yield f"{quote(stray[0])} is not a placeholder: one is a name in braces, like {{count}}"
    offered = PLACEHOLDER.findall(catalog.shipped("en").sentences.get(key, ""))
    facts = {name for name, _ in offered} | optional
    shown: list[str] = []
    for found in PLACEHOLDER.finditer(text):
        name, style = found.groups("")
        if name not in facts:
            listed = ", ".join(f"{{{fact}}}" for fact in sorted(facts)) or "no placeholder"
            yield f"{{{name[:40]}}} is not known here: this sentence takes {listed}"
        styles = _styles(key, name, {known for fact, known in offered if fact == name}, forms)
        if "|" not in style and style not in styles:
            listed = " or ".join(f"{{{name}:{known}}}".replace(":}", "}") for known in styles)
            yield f"{quote(found[0])} cannot be used here: write {listed}"
        numbers = max(form.count("#") for form in style.split("|")) * (name not in _CARD_FACTS)
        shown += [name] * (numbers if "|" in style else 1)
        if shown.count(name) > _MAX_REPEATS:
            yield f"{{{name}}} may be used at most {_MAX_REPEATS} times"
    for name, style in offered:
        if "|" not in style and name not in shown and name not in optional:
            yield f"the placeholder {{{name}}} is missing"


def _styles(key: str, fact: str, in_english: set[str], forms: list[str]) -> list[str]:
    """The ways to write a fact. English shows whether it is a list, cards or something else."""
    if in_english & {"and", "or"}:
        return ["or", "and"]
    if in_english & {"name", "the"} or (fact in _CARD_FACTS and key.startswith(_WITH_NOTATION)):
        return ["name", "the", *forms, ""]
    return [""]
