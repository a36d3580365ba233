"""All that imports Numba or NumPy. Only `backend` imports this package, and only when it must."""
