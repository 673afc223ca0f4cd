import pytest
from support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("api")) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def table(server):
    return server.table()
