"""Refuses the table formats whose catalogs replace, list and drop a table in other ways than a run relies on."""

from collections.abc import Callable

from onelisting.workspace.errors import UserError

# A format is given by its short name or by a class.
_REFUSED = {"delta": "Delta", "iceberg": "Iceberg", "hudi": "Hudi"}
_SOURCE = "spark.sql.sources.default"


def check_table_format(setting: Callable[[str], str | None]) -> None:
    """`setting` gives the value of one of Spark's settings."""
    source = (setting(_SOURCE) or "").lower()
    for word, name in _REFUSED.items():
        if word in source:
            raise UserError(f"onelisting does not write {name} tables. Set {_SOURCE} to parquet.")
    # Unlike the other two, Iceberg's catalog makes a table its own whatever format is asked for.
    catalog = f"spark.sql.catalog.{setting('spark.sql.defaultCatalog') or 'spark_catalog'}"
    if "iceberg" in (setting(catalog) or "").lower():
        raise UserError(
            f"onelisting does not write Iceberg tables, which {catalog} would make. Use Spark's own session catalog."
        )
