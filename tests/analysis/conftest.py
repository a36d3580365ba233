import pytest

from regicide._kernel.ai.beam import step
from regicide._kernel.ai.games import play_match
from regicide._kernel.ai.playout import play_guess
from regicide._kernel.jit.backend import choose_backend, why_not_compiled
from tests.helpers import lacking


@pytest.fixture
def compiled():
    """Have every call of the analysis run compiled, however small it is."""
    if why_not_compiled() == "off":
        pytest.skip("compiling is turned off")
    if why_not_compiled() == "missing":
        lacking("Numba is not installed")
    assert choose_backend(play_guess, step, play_match).compiled


@pytest.fixture
def interpreted(monkeypatch):
    monkeypatch.setenv("REGICIDE_COMPILE", "0")
