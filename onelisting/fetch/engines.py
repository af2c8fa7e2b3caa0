"""Reaches a database by the address in the settings."""

import ssl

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


def engine_for(url: sql.URL, timeout: float) -> sql.Engine:
    """PostgreSQL is reached with pg8000 unless the address names a driver. That one does not read `sslmode` itself."""
    if url.drivername not in ("postgres", "postgresql"):
        return sql.create_engine(url, poolclass=sql.NullPool)
    mode, roots = str(url.query.get("sslmode", "prefer")), url.query.get("sslrootcert")
    unchecked = {"disable": False, "allow": None, "prefer": None, "require": True}
    tls = unchecked[mode] if mode in unchecked else ssl.create_default_context(cafile=str(roots) if roots else None)
    url = url.set(drivername="postgresql+pg8000").difference_update_query(["sslmode", "sslrootcert"])
    return sql.create_engine(url, poolclass=sql.NullPool, connect_args={"timeout": timeout, "ssl_context": tls})


def words_of(error: BaseException) -> str:
    """The driver's own error, since SQLAlchemy's quotes the values that were bound."""
    cause = getattr(error, "orig", None) or error
    return str(cause.args[0].get("M") if cause.args and isinstance(cause.args[0], dict) else cause)
