"""House rules: `Variant` for your own, and four that come ready-made. Added in 1.2.

Put them in `Rules(variants=[...])`. A game with the ready-made ones opens in any program.
"""

from regicide._core.variant import Variant
from regicide._core.variant_turn import Turn
from regicide._text import abilities_of, label_for
from regicide.variants._ready_made import Castle, Mulligan, Stronger, Trait

__all__ = [
    "Castle",
    "Mulligan",
    "Stronger",
    "Trait",
    "Turn",
    "Variant",
    "abilities_of",
    "label_for",
]
