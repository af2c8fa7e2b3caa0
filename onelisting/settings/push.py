"""The `push:` block."""

import re
from typing import Any

from pydantic import Field, field_validator

from onelisting.settings.fetch import DatabaseAddress
from onelisting.settings.sections import Section


class Push(Section):
    destination: DatabaseAddress
    tables: list[str] = Field(min_length=1)
    dataset: str = "onelisting"
    timeout: float = Field(600, gt=0, le=86_400)

    @field_validator("tables", mode="before")
    @classmethod
    def _one_or_many(cls, tables: Any) -> Any:
        return [tables] if isinstance(tables, str) else tables

    @field_validator("dataset")
    @classmethod
    def _plain_name(cls, dataset: str) -> str:
        # The staging schema's name adds to this one, and PostgreSQL cuts a name at 63 bytes.
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", dataset):
            raise ValueError("must be a small letter, then up to 39 small letters, digits and underscores")
        return dataset
