import pytest

from tests.classroom.harness import Facilitator, Server, eventually, new_key

# Pressing g makes this server's seats fail, as a fault in the trainer would.
_FAULTY_GLOSSARY = """
from brier_tui.trainer.reference import Glossary
Glossary.page = lambda self: {}["a secret of the host"]
limits.WRONG_CODE_SECONDS, limits.GRACE_SECONDS = 0.01, 2
"""


@pytest.fixture(scope="session")
def teacher_key(tmp_path_factory):
    path = tmp_path_factory.mktemp("teacher") / "key"
    new_key(path)
    return path


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, teacher_key):
    options = ("--facilitator-key", teacher_key.with_suffix(".pub"))
    with Server(tmp_path_factory.mktemp("class"), *options, prelude=_FAULTY_GLOSSARY) as server:
        yield server


@pytest.fixture
async def server(shared_server):
    """One server does for most tests, and each finds its class empty."""
    yield shared_server
    shared_server.drop_everyone()
    with Facilitator(shared_server) as facilitator:
        for id in facilitator.console.people:
            facilitator.do("remove", id)
        for request in (("end_event",), ("release",), ("pause", False)):
            facilitator.do(*request)
    await eventually(lambda: not shared_server.seats())


@pytest.fixture
def room(server):
    with Facilitator(server) as facilitator:
        yield facilitator


@pytest.fixture
def key_file(tmp_path):
    new_key(tmp_path / "key")
    return tmp_path / "key"
