import os
import signal

from hypothesis import HealthCheck, settings

# Seeded and quick by default. HYPOTHESIS_PROFILE=deep searches afresh, for far longer.
_base = settings(deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("quick", _base, derandomize=True, max_examples=60)
settings.register_profile("deep", _base, derandomize=False, max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# A shell makes its background jobs ignore Ctrl-C, and the tests of Ctrl-C would then never end.
# With this line, the programs that the tests start also receive Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
