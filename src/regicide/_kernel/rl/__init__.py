"""The games of `vector_env`."""
