import pytest
from harness import Session


@pytest.fixture(scope="session")
def gimp(tmp_path_factory):
    with Session(tmp_path_factory.mktemp("console")) as session:
        yield session
