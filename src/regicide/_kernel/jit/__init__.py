"""Choosing the speed of a job, and compiling the kernel.

`compiled` and the files of second bodies (`primitives`, `layers`, `shake`) import Numba, so
`backend` imports them only when it must.
"""
