"""The rules in a share code: a table of numbers in an R1 code, and compressed JSON in an R2 code.

Released codes depend on every constant here. None of them can ever change.
"""

import json
import zlib
from typing import Any

from regicide._core.rules import RULEBOOK, SIMPLIFIED, Rules
from regicide._errors import FormatError, translatable
from regicide._storage.data import from_dict, to_dict
from regicide._storage.digits import Reader, Writer
from regicide._storage.json_text import parse_json
from regicide._storage.limits import MAX_BYTES, check_size

_PRESETS = (RULEBOOK, SIMPLIFIED)
# Each field of `Rules` in an R1 code, and how many values one of its numbers can have.
R1_SIZES = {
    "hand_limits": 11,
    "jesters": 3,
    "solo_flips": 10,
    "enemy_health": 1000,
    "enemy_attack": 1000,
    "combo_limit": 41,
    "companion_value": 2,
    "draw_one_each": 2,
    "free_yield": 2,
    "overpay": 2,
    "no_yield": 2,
    "companion_limit": 14,
}
# The compressor starts out knowing this text, so the ready-made variants take little room.
_COMMON_TEXT = (
    b'{"hand_limits":[8,7,6,5],"jesters":[0,0,1,2],"solo_flips":2,"enemy_health":[20,30,40],'
    b'"enemy_attack":[10,15,20],"combo_limit":10,"companion_value":0,"draw_one_each":true,'
    b'"free_yield":true,"overpay":true,"no_yield":true,"companion_limit":13,'
    b'{"variants":[{"name":"mulligan"},{"name":"castle","cards":["clubs","diamonds","hearts",'
    b'"spades"]},{"name":"stronger","enemies":["KS"],"health":0,"attack":0},{"name":"trait",'
    b'"enemies":["JC","JD","JH","JS","QC","QD","QH","QS","KC","KD","KH","KS"],"armor":0,'
    b'"regenerate":0,"rage":0,"mill":0,"discard":0,"immune":null,"no_combos":false}]}'
)
_BARE = -zlib.MAX_WBITS  # no header and no checksum: the code has its own


def write_rules(out: Writer, rules: Rules) -> None:
    if out.version > 1:
        usual = to_dict(RULEBOOK)
        write_json(out, {key: v for key, v in to_dict(rules).items() if v != usual.get(key)})
        return
    out.choice((*_PRESETS, rules).index(rules), len(_PRESETS) + 1)
    if rules not in _PRESETS:
        for name, size in R1_SIZES.items():
            value = getattr(rules, name)
            for number in value if isinstance(value, tuple) else [value]:
                out.choice(number, size)


def read_rules(source: Reader) -> Rules:
    if source.version > 1:
        return from_dict(read_json(source), Rules)
    preset = source.choice(len(_PRESETS) + 1)
    if preset < len(_PRESETS):
        return _PRESETS[preset]
    fields: dict[str, Any] = {}
    for name, size in R1_SIZES.items():
        usual = getattr(RULEBOOK, name)
        if isinstance(usual, tuple):
            fields[name] = [source.choice(size) for _ in usual]
        else:
            fields[name] = type(usual)(source.choice(size))
    return Rules(**fields)


def write_json(out: Writer, data: object) -> None:
    text = json.dumps(data, separators=(",", ":")).encode()
    check_size(parse_json(text))
    packer = zlib.compressobj(9, wbits=_BARE, zdict=_COMMON_TEXT)
    out.data(packer.compress(text) + packer.flush())


def read_json(source: Reader) -> Any:
    try:
        text = zlib.decompressobj(_BARE, _COMMON_TEXT).decompress(source.data(), MAX_BYTES)
        return parse_json(text)
    except (zlib.error, FormatError):
        raise translatable(FormatError, "code.damaged") from None
