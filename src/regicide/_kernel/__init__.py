"""The kernel: the rules, the expert and the searches, in one source that runs at two speeds.

Theory of operation
-------------------

Search needs thousands of games for one question, so the kernel repeats the rules of the core
without its events, dealers and error messages. Lockstep tests hold the two together.

Kernel code is ordinary typed Python: small functions that change *structs* in place. A struct is
an `attrs` class whose fields are numbers, arrays of a fixed size, or other structs. A card is an
integer with one bit set, a set of cards is the sum of its cards, and a move is one integer.

*Interpreted*, that code runs as it is. *Compiled*, `jit` hands the same functions to Numba,
and each struct becomes a NumPy record. `backend` chooses between the two. A few primitives have a
second body in `jit`, which gives the same results: the bit counts, `mix`, `copy`,
`seeded_keys` and the network's `evaluate`.

Both speeds must choose the same moves on any machine, so kernel code keeps to these rules:

- Integers stay within 63 bits. Python's integers grow, and compiled ones wrap round.
- Floats meet only `+ - * /` and comparisons. The last digit of `exp` depends on the machine.
- A struct that a function makes lives on the stack when compiled, so it must not be returned.
- There are no new lists, strings or exceptions. Functions are imported by name.
- Compiled code checks no bounds. Every array has room for the most extreme `Rules`.
- Compiled code does not notice Ctrl-C, so each call from Python is kept short.
"""
