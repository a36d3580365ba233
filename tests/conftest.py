import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from regicide._languages import catalog

# Seeded and quick by default. HYPOTHESIS_PROFILE=deep searches afresh, for far longer.
_base = settings(deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("quick", _base, derandomize=True, max_examples=60)
settings.register_profile("deep", _base, derandomize=False, max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# A shell makes its background jobs ignore Ctrl-C, and the tests of Ctrl-C would then never end.
# With this line, the programs that the tests start also receive Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("long"):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def forget_added_languages():
    yield
    catalog._added.clear()


@pytest.fixture
def no_garbage_collection():
    """Python drops a Ctrl-C that arrives in a callback of the collector, and Hypothesis has one."""
    gc.disable()
    yield
    gc.enable()
