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
_MAX_FORMS = 30
_CODE = re.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_RANKS = [rank.name.lower() for rank in Rank]
_GRAMMAR_KEYS = ["plurals", "genders", "and_before", "or_before", "direction"]
# A sentence may use these or leave them out. English needs no gender for "the" and "this".
_OPTIONAL_FACTS = {"card.the": {"card"}, "explain.royal": {"card"}}
_OPTIONAL_FACTS |= {"explain.damage": {"count"}, "explain.but.damage": {"count", "other_count"}}
# Nothing says these sentences any more, but a translator's file may still have them.
_UNUSED_KEYS = {"refusal.forbidden"}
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
    forms = _card_forms(catalog.inheriting(language).sentences)
    further = {f"card.{form}" for form in forms}
    further |= {f"rank.{rank}.{form}" for rank in _RANKS for form in forms}
    for key, sentence in language.sentences.items():
        if key in english or key in further:
            for cause in _sentence_mistakes(key, sentence, english.get(key, ""), forms):
                raise ValueError(f"{key[:80]}: {cause}")
        elif key not in _UNUSED_KEYS:
            raise ValueError(f"{key[:80]}: {_unknown(key, english)}")


def _card_forms(sentences: Mapping[str, str]) -> list[str]:
    """The further forms of a card's name. An unused one that is nearly `name` is a slip."""
    import difflib

    own = ["name", "the", "none"]
    used = {style for text in sentences.values() for _, style in PLACEHOLDER.findall(str(text))}
    forms = [key[5:] for key in sentences if re.fullmatch(r"card\.\w{1,40}", key)]
    forms = [form for form in forms if form not in (*own, "and", "or")]
    if len(forms) > _MAX_FORMS:
        raise ValueError(f"card: may have at most {_MAX_FORMS} further forms")
    return [form for form in forms if form in used or not difflib.get_close_matches(form, own)]


def _unknown(key: str, known: Iterable[str]) -> str:
    import difflib

    near = difflib.get_close_matches(key[:80], known, n=1)
    return "there is no such key" + (f" (did you mean {near[0]}?)" if near else "")


def _grammar_mistakes(grammar: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in grammar.items():
        if name not in _GRAMMAR_KEYS:
            yield name, _unknown(name, _GRAMMAR_KEYS)
        elif name == "plurals":
            yield from ((name, cause) for cause in _plural_mistakes(value))
        elif name == "direction":
            if value not in ("ltr", "rtl"):
                yield name, 'must be "ltr" (left to right) or "rtl" (right to left)'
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


def _sentence_mistakes(key: str, sentence: str, english: str, forms: list[str]) -> Iterator[str]:
    """Each check relies on those before it, so only the first mistake may be asked for."""
    yield from _text_mistakes(sentence)
    if not sentence.strip() and not key.startswith("list."):
        yield "is empty: delete the line to use the English words"
    if stray := re.search("{[^{}]*}?|}", PLACEHOLDER.sub("", sentence)):
        yield f"{quote(stray[0])} is not a placeholder: one is a name in braces, like {{count}}"
    used, offered = PLACEHOLDER.findall(sentence), PLACEHOLDER.findall(english)
    is_form = not english and key.startswith("card.")
    optional = {"card", "name", "rank", "suit"} if is_form else _OPTIONAL_FACTS.get(key, set())
    facts = {name for name, _ in offered} | optional
    for name, style in used:
        if name not in facts:
            listed = ", ".join(f"{{{fact}}}" for fact in sorted(facts)) or "no placeholder"
            yield f"{{{name[:40]}}} is not known here: this sentence takes {listed}"
        styles = _styles(key, name, {known for fact, known in offered if fact == name}, forms)
        if "|" not in style and style not in styles:
            listed = " or ".join(_placeholder(name, known) for known in styles)
            yield f"{quote(_placeholder(name, style))} cannot be used here: write {listed}"
    shown = [name for name, style in used if "|" not in style]
    for name, style in used:
        if "|" in style and name not in _CARD_FACTS:
            shown += [name] * max(form.count("#") for form in style.split("|"))
    for name in shown:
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


def _placeholder(fact: str, style: str) -> str:
    return f"{{{fact}:{style}}}" if style else f"{{{fact}}}"
