"""One module a language, named by its code. Each holds a `Language` called `LANGUAGE`."""
