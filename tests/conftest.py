import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
# For fuzzing at length, with a cap on the time that one input may take.
settings.register_profile("long", settings.get_profile("seeded"), max_examples=3000, deadline=5000)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(monkeypatch, tmp_path):
    """No test may touch the progress, or depend on the terminal, of whoever runs it."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home" / "data"))
    for name in ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
