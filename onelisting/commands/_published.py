"""Opens the published tables of the chosen engine."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from onelisting.commands.run import spark_target
from onelisting.workspace import Workspace

if TYPE_CHECKING:
    from onelisting.warehouse.reader import Reader


@contextmanager
def published_tables(workspace: Workspace) -> Iterator["Reader"]:
    if target := spark_target():
        from onelisting.spark.reader import reading

        with reading(workspace, target) as reader:
            yield reader
    else:
        from onelisting.warehouse import querying
        from onelisting.warehouse.reader import DuckDBReader

        with querying(workspace) as connection:
            yield DuckDBReader(connection)
