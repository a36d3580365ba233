"""Choosing the speed, the cache of compiled code, and all that knows of Numba."""
