import re

import pytest
from harness import Session


@pytest.fixture(scope="session")
def console(tmp_path_factory):
    with Session(tmp_path_factory.mktemp("console")) as session:
        yield session


@pytest.fixture
def gimp(console):
    start = console.log.stat().st_size
    yield console
    assert_no_complaints(console, start)


def assert_no_complaints(session, start):
    # Every plug-in of GIMP 3.0 may find the pipe closed as it ends.
    log = re.sub(r".*gimp_flush.*Broken pipe", "", session.log.read_bytes()[start:].decode())
    assert not re.search(r"\(edge-relax:\d+\)|Gimp[-\w]*-CRITICAL|inconsistent state|fatal error", log), log
