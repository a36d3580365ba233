"""The pytest plugin of `tools/test_on_wine.py`. It skips a test that would hang under Wine."""

from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.helpers import need_process_pools


@pytest.fixture(autouse=True)
def _no_process_pools(monkeypatch):
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", lambda *_, **__: need_process_pools())
