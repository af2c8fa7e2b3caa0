"""`onelisting.yml`: what may be set, and errors that say which line to mend."""

import codecs
import datetime as dt
import zoneinfo
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, field_validator, model_validator

from onelisting.settings.columns import CONTENT_COLUMNS, SIGHTING_COLUMNS
from onelisting.settings.extras import Extras
from onelisting.settings.fetch import Fetch
from onelisting.settings.push import Push
from onelisting.settings.sections import Domain, Section, require_known
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from python_udfs.runtime.seeds import read_seed

HIRING_COLUMNS = ("day", "open_postings", "new_postings", "closed_postings")
NOT_COMPARED = ("id", "first_seen_at", "closed_at", "found_on_first_read", *SIGHTING_COLUMNS)
# YAML reads Norway's code, NO, as false.
Country = Annotated[str, BeforeValidator(lambda value: "NO" if value is False else value)]
Names = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Source(Section):
    columns: dict[str, str] = {}
    country: Country | None = None
    currency: str | None = None
    timezone: str | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal_mark: Literal[".", ","] | None = None
    encoding: str | None = None
    ids_per_board: bool = False
    keyed_by: Literal["id", "id_or_row", "row"] = "id"
    delivers: Literal["snapshots", "changes", "samples"] | None = None
    complete: bool = False
    first_party: bool = False
    trusted_for: Names = []
    strict: bool = False
    accept_before: dt.date | None = None
    fetch: Fetch | None = None

    @model_validator(mode="after")
    def _only_snapshots_are_complete(self) -> Self:
        if self.complete and self.fetch and self.fetch.feed:
            raise ValueError("a feed delivers only what changed, so 'complete: true' would close the rest; remove it")
        if self.complete and self.delivers not in (None, "snapshots"):
            raise ValueError(f"a source that delivers {self.delivers} does not list everything, so it is not complete")
        return self

    @property
    def stated_delivery(self) -> str | None:
        """What it delivers, where that need not be worked out from its exports."""
        implied = "snapshots" if self.complete else "changes" if self.fetch and self.fetch.feed else None
        return self.delivers or implied

    @field_validator("columns")
    @classmethod
    def _our_columns(cls, columns: dict[str, str]) -> dict[str, str]:
        require_known(columns, ["id", *CONTENT_COLUMNS, *SIGHTING_COLUMNS, *HIRING_COLUMNS], "column")
        return columns

    @field_validator("date_order", mode="before")
    @classmethod
    def _any_case(cls, order: Any) -> Any:
        return order.lower() if isinstance(order, str) else order

    @field_validator("encoding")
    @classmethod
    def _real_encoding(cls, encoding: str | None) -> str | None:
        try:
            # Python also has codecs that are not for text, such as base64, and `encode` refuses those.
            return codecs.lookup(encoding).name if encoding is not None and "a".encode(encoding) else None
        except (LookupError, ValueError):
            raise ValueError(f"unknown encoding '{encoding}'; use a name such as windows-1250 or shift_jis") from None

    @field_validator("timezone")
    @classmethod
    def _real_zone(cls, zone: str) -> str:
        if zone not in zoneinfo.available_timezones():
            raise ValueError(f"unknown time zone '{zone}'; use a name such as Europe/Paris")
        return zone


class Matching(Section):
    """A domain's profile, and overrides of any row in its parameters seed."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[float, Field(ge=0)]]

    profile: Literal["model", "weighted"] = "model"
    must_agree: Names = []


class Guards(Section):
    accept_run: int | None = None
    cluster_floor: int | None = Field(default=None, ge=2)
    cluster_growth: float | None = Field(default=None, ge=1)
    entity_floor: int | None = Field(default=None, ge=1)
    entity_loss: float | None = Field(default=None, gt=0, le=1)


class Settings(Section):
    sources: dict[str, Source] = {}
    matching: dict[Domain, Matching] = {}
    golden: dict[str, Literal["agreed", "best", "latest", "longest"]] = {}
    stale_days: int | None = Field(default=None, ge=1)
    guards: Guards = Guards()
    extras: Extras = Extras()
    push: Push | None = None

    def source(self, name: str) -> Source:
        return self.sources.get(name, Source())

    @field_validator("matching")
    @classmethod
    def _seeded_parameters(cls, matching: dict[str, Matching]) -> dict[str, Matching]:
        for domain, section in matching.items():
            given = section.model_extra or {}
            known = [*Matching.model_fields, *(row["name"] for row in read_seed(f"{domain}_parameters"))]
            require_known(given, known, f"{domain} setting")
            if clashes := set(section.must_agree) & set(NOT_COMPARED):
                raise ValueError(f"'{min(clashes)}' tells of one listing or delivery, so it cannot be in must_agree")
            if section.profile == "weighted" and domain != "property":
                raise ValueError("profile 'weighted' is for property only")
            if not 0 <= given.get("review_at", 0) <= given.get("match_at", 1) <= 1:
                raise ValueError(f"{domain} needs 0 <= review_at <= match_at <= 1")
        return matching

    @field_validator("golden")
    @classmethod
    def _seeded_fields(cls, golden: dict[str, str]) -> dict[str, str]:
        fields = golden_fields()
        for name in golden:
            if name in fields and fields[name]["rule"] == "union" and fields[name]["columns"] != name:
                raise ValueError(f"'{name}' is always a union; set the rule of '{fields[name]['columns']}'")
        return golden

    @model_validator(mode="after")
    def _trusted_fields(self) -> Self:
        for name, source in self.sources.items():
            require_known(source.trusted_for, [*golden_fields(), *self.golden], f"field in sources.{name}.trusted_for")
        return self


def golden_fields() -> dict[str, dict[str, str]]:
    return {row["field"]: row for row in read_seed("survivorship")}


class _Loader(yaml.SafeLoader):
    """YAML keeps the last of two equal keys and drops the first in silence."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [key.value for key, _ in node.value]
        for position, (key, _) in enumerate(node.value):
            if key.value in names[:position]:
                raise yaml.YAMLError(f"'{key.value}' is set twice, the second time on line {key.start_mark.line + 1}")
        return super().construct_mapping(node, deep)


def _overlaid(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _overlaid(under.get(key), value) for key, value in over.items()}
    return under if over is None else over


def _checked(given: Any, origin: object) -> Settings:
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        problems = [
            f"  {'.'.join(map(str, problem['loc'])) or 'top level'}: {problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()
        ]
        raise UserError("\n".join([f"{origin} has settings that cannot be used:", *problems])) from None


def load_settings(workspace: Workspace, overlays: Iterable[tuple[str, Any]] = ()) -> Settings:
    """The workspace's file, and over it, key by key, each of `overlays`: where it comes from, and what it sets."""
    path = workspace.settings_file
    try:
        given = yaml.load(path.read_bytes(), _Loader) if path.exists() else None
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}") from None
    except ValueError as error:
        raise UserError(f"{path} holds a date that does not exist: {error}") from None
    settings = _checked(given, path)
    for origin, overlay in overlays:
        given = _overlaid(given, overlay)
        settings = _checked(given, origin)
    return settings
