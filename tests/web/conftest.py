import shutil

import pytest

from tests.web.servers import Server


@pytest.fixture(scope="session")
def _one_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home") / "workbench") as server:
        yield server


@pytest.fixture
def server(_one_server):
    """An HTTP client of a running server, with its `url` and its `folder`, which starts empty."""
    for job in _one_server.get("/api/v1/jobs").json()["jobs"][::-1]:
        if job["state"] in ("waiting", "running"):
            _one_server.post(f"/api/v1/jobs/{job['id']}/cancel")
    for path in _one_server.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    return _one_server
