"""The game itself. It imports attrs and the standard library, and does no I/O."""
