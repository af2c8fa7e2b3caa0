"""Spark's errors as messages."""

from collections.abc import Iterator
from contextlib import contextmanager

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException

from onelisting.workspace.errors import UserError

_MESSAGE_LINES = 12


def brief(message: str) -> str:
    """An error's words, without the Java stack and the query that follow them."""
    lines = [
        line
        for line in message.partition("JVM stacktrace:")[0].strip().expandtabs(2).splitlines()
        if line.strip() and not line.lstrip().startswith("at ")
    ]
    return "\n".join(line[:400] for line in lines[:_MESSAGE_LINES])


@contextmanager
def as_user_errors() -> Iterator[None]:
    try:
        yield
    except (PySparkException, Py4JError) as error:
        raise UserError(brief(str(error))) from None
