import importlib.util

import pytest

from tests.helpers import lacking

# The quick run has only pytest and Hypothesis.
collect_ignore_glob = [] if importlib.util.find_spec("gymnasium") else ["test_*.py"]


@pytest.fixture
def speed(request, monkeypatch):
    """Makes `vector_env` run at the speed that `both_speeds` names."""
    from regicide.envs import vector_env

    is_compiled = request.param == "compiled"
    if is_compiled and not importlib.util.find_spec("numba"):
        lacking("Numba is not installed")
    monkeypatch.setenv("REGICIDE_COMPILE", "1" if is_compiled else "0")
    assert vector_env(1)._batch._backend.compiled == is_compiled
    return request.param
