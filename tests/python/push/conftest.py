import itertools

import pytest
from fetch.postgres import INITDB, PASSWORD, running_postgres

from onelisting.workspace.extras import missing_modules

NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def server_port():
    if not INITDB or missing_modules("push"):
        pytest.skip("needs PostgreSQL and the 'push' extra")
    with running_postgres() as port:
        yield port


@pytest.fixture
def target(server_port, monkeypatch):
    """A schema name that no other test uses, and a connection to its database."""
    from push.target import Target

    monkeypatch.setenv("PUSH_PASSWORD", PASSWORD)
    with Target(server_port, f"shop{next(NUMBERS)}") as target:
        yield target
