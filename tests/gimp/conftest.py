import pytest
from complaints import assert_no_complaints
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
