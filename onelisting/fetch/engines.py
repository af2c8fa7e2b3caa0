"""Reaches a database by the address in the settings."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sql

from onelisting.fetch.secrets import Secrets


def url_of(address: str, secrets: Secrets) -> sql.URL | None:
    """The address with its variables filled in, or None if it is no address. `secrets` learns its password."""
    try:
        url = sql.make_url((secrets.filled_url if "://" in address else secrets.filled)(address))
    except (sql.exc.ArgumentError, ValueError):
        return None
    secrets.learn("PASSWORD", url.password or "")
    return url


@contextmanager
def engine_for(url: sql.URL, timeout: float) -> Iterator[sql.Engine]:
    """PostgreSQL is reached with pg8000 unless the address names a driver. That one does not read `sslmode` itself."""
    arguments: dict[str, object] = {}
    if url.drivername in ("postgres", "postgresql"):
        mode, roots = str(url.query.get("sslmode", "prefer")), url.query.get("sslrootcert")
        unchecked = {"disable": False, "allow": None, "prefer": None, "require": True}
        tls = unchecked[mode] if mode in unchecked else ssl.create_default_context(cafile=str(roots) if roots else None)
        url = url.set(drivername="postgresql+pg8000").difference_update_query(["sslmode", "sslrootcert"])
        arguments = {"timeout": timeout, "ssl_context": tls}
    # Connections are pooled, since dlt asks for one at every step.
    engine = sql.create_engine(url, connect_args=arguments, pool_pre_ping=True)
    try:
        yield engine
    finally:
        engine.dispose()


def words_of(error: BaseException) -> str:
    """The driver's own error, since SQLAlchemy's quotes the values that were bound."""
    cause = getattr(error, "orig", None) or error
    return str(cause.args[0].get("M") if cause.args and isinstance(cause.args[0], dict) else cause)
