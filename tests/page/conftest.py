import pytest

from tests.serving import Served


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """Makes served tables in this process, on a new file or on the one given."""
    monkeypatch.setattr("gotfive_solver._server.guards.BURST", 10_000)
    made = []

    def make(path=None):
        made.append(Served(path or tmp_path / f"game{len(made)}.json"))
        made[-1].client.__enter__()
        return made[-1]

    yield make
    for table in made:
        table.client.__exit__(None, None, None)
        table.page.close()


@pytest.fixture
def table(tables):
    return tables()
