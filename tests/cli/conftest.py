import pytest
from command import noisy, scene, write


@pytest.fixture(autouse=True)
def private_folder(tmp_path, monkeypatch):
    """Each test works in a folder of its own, which holds in.png and the user's settings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    write("in.png", noisy(scene()))
