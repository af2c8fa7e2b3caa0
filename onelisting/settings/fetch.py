"""The `fetch:` block of a source. Nothing here needs the extra, since every command reads the settings."""

import datetime as dt
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import quote, urlsplit

import yaml
from pydantic import AfterValidator, Field, field_validator, model_validator

from onelisting.settings.sections import Domain, Section, require_known


def _web_address(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("must start with http:// or https:// and name a host")
    if "@" in parts.netloc or "$" in parts.netloc:
        raise ValueError("the host cannot hold a password or a variable; send credentials in 'headers' or 'params'")
    return url.strip()


def _variable(secret: str) -> str:
    if not re.fullmatch(r"\$\{\w+\}", secret):
        raise ValueError("a secret is read from the environment, so write ${NAME} in its place")
    return secret


def _without_password(url: str) -> str:
    if password := re.search(r"://[^:/]*:(.+)@", url) or re.search(r"[?&]password=([^&]+)", url):
        _variable(password[1])
    return url.strip()


WebAddress = Annotated[str, AfterValidator(_web_address)]
DatabaseAddress = Annotated[str, AfterValidator(_without_password)]
_FOR_THE_WEB = ("url", "method", "body", "headers", "oauth", "reply", "records", "fields", "paging", "details")


class Paging(Section):
    by: Literal["page", "offset", "cursor", "link", "key"] | None = None
    param: str | None = None
    start: int | None = Field(default=None, ge=0)
    size: int | None = Field(default=None, ge=1)
    size_param: str | None = None
    next: str | None = None
    after: str | None = None
    total: str | None = None
    max_pages: int = Field(default=100_000, ge=1)

    @model_validator(mode="after")
    def _enough_to_turn_a_page(self) -> Self:
        if not self.by and (self.param or self.next or self.size):
            raise ValueError("say how pages are turned, with 'by': page, offset, cursor, link or key")
        if self.by == "cursor" and not self.next:
            raise ValueError("paging by cursor needs 'next', the path of the next cursor in a reply")
        if self.by == "offset" and not self.size:
            raise ValueError("paging by offset needs 'size', the number of listings on a page")
        if self.by == "key" and not (self.param and "{" in (self.after or "")):
            raise ValueError("paging by key needs 'param', and in 'after' its value, such as \"{id}\"")
        if self.by not in ("offset", "key") and (self.size or self.size_param):
            raise ValueError("'size' is for paging by offset or key; otherwise put the page size in 'params' or 'body'")
        return self


class OAuth(Section):
    token_url: WebAddress
    client_id: str
    client_secret: Annotated[str, AfterValidator(_variable)]
    scope: str | None = None


class Deletions(Section):
    every_days: float = Field(1, ge=0, le=3650)
    params: dict[str, Any] = {}
    status: str = "status"


class Feed(Section):
    time: str
    param: str | None = None
    format: str = "%Y-%m-%dT%H:%M:%SZ"
    overlap_days: float = Field(3, ge=0, le=3650)
    deletions: Deletions | None = None

    @field_validator("deletions", mode="before")
    @classmethod
    def _switch(cls, given: Any) -> Any:
        return ({} if given else None) if isinstance(given, bool) else given


class Details(Section):
    url: str = "{url}"
    json_ld: bool = True
    fields: dict[str, str] = {}
    watch: list[str] = []

    @field_validator("url")
    @classmethod
    def _bare_name_is_a_field(cls, url: str) -> str:
        return url if "{" in url else f"{{{url}}}"

    @model_validator(mode="after")
    def _something_to_read(self) -> Self:
        if not self.json_ld and not self.fields:
            raise ValueError("with 'json_ld: false', give 'fields' to read")
        return self


class Fetch(Section):
    enabled: bool = True
    preset: str | None = None
    board: str | None = None
    domain: Domain
    url: WebAddress = ""
    database: DatabaseAddress = ""
    query: str = ""
    method: Literal["GET", "POST"] = "GET"
    params: dict[str, Any] = {}
    body: dict[str, Any] = {}
    body_as: Literal["json", "form"] = "json"
    headers: dict[str, str] = {}
    oauth: OAuth | None = None
    reply: Literal["json", "html"] = "json"
    records: str | None = None
    fields: dict[str, str] = {}
    add: dict[str, str] = {}
    paging: Paging = Paging()
    feed: Feed | None = None
    details: Details | None = None
    contact: str | None = None
    delay: float = Field(1, ge=0, le=3600)
    concurrency: int = Field(1, ge=1, le=32)
    retries: int = Field(5, ge=0, le=20)
    timeout: float = Field(60, gt=0, le=3600)
    max_megabytes: float = Field(100, gt=0)
    every_minutes: float = Field(24 * 60, gt=0, le=366 * 24 * 60)

    @model_validator(mode="before")
    @classmethod
    def _over_the_preset(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not given.get("preset"):
            return given
        presets = yaml.safe_load(Path(__file__).with_name("presets.yml").read_bytes())
        require_known([given["preset"]], presets, "preset")
        preset, paging = presets[given["preset"]], given.get("paging")
        theirs = preset.get("paging", {})
        if isinstance(paging, dict) and theirs.get("by") == "key" and paging.get("by", "key") != "key":
            # The key's parameter and page size would mean something else to another way of paging.
            preset["paging"] = {"next": theirs["next"]} if paging["by"] else {}
        merged = _laid_over(preset, given)
        if "{board}" in str(merged.get("url")):
            if not merged.get("board"):
                raise ValueError(f"preset '{given['preset']}' needs 'board', the employer's name in its address")
            merged["url"] = str(merged["url"]).replace("{board}", quote(str(merged["board"]), safe=""))
        return merged

    @model_validator(mode="before")
    @classmethod
    def _a_query_lists_everything(cls, given: Any) -> Any:
        """So its deletions can be found without being asked for. A web feed may hold recent changes alone."""
        if isinstance(given, dict) and given.get("query") and isinstance(given.get("feed"), dict):
            return given | {"feed": {"deletions": True} | given["feed"]}
        return given

    @field_validator("method", mode="before")
    @classmethod
    def _any_case(cls, method: Any) -> Any:
        return method.upper() if isinstance(method, str) else method

    @field_validator("params", "body")
    @classmethod
    def _as_typed(cls, values: dict[str, Any]) -> dict[str, Any]:
        return _dates_as_text(values)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.database or self.query:
            if not (self.database and self.query):
                raise ValueError("give both 'database' and 'query'")
            if misplaced := [name for name in _FOR_THE_WEB if name in self.model_fields_set]:
                raise ValueError(f"'{misplaced[0]}' is for a web source, not for a query")
            return self
        if not self.url:
            raise ValueError("give 'url', or 'database' and 'query'")
        if self.body and self.method != "POST":
            raise ValueError("'body' needs 'method: POST'")
        if self.fields and self.reply != "html":
            raise ValueError("'fields' are CSS selectors, so they need 'reply: html'")
        if self.reply == "html" and bool(self.records) != bool(self.fields):
            raise ValueError("give both 'records' and 'fields' to read a page by CSS, or neither to read its JSON-LD")
        if self.reply == "html" and (self.paging.by == "cursor" or self.paging.total):
            raise ValueError("a cursor or a total is read from JSON; page through HTML by page, offset or link")
        if self.feed and not self.feed.param and self.paging.by not in ("cursor", "link"):
            raise ValueError("a feed needs a bookmark: 'feed.param' to ask by time, or paging by cursor or link")
        return self


def _laid_over(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Blocks are merged key by key, and a key left empty removes the preset's value."""
    merged = dict(under)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _laid_over(under[key], value) if both else value
    return {key: value for key, value in merged.items() if value is not None}


def _dates_as_text(value: Any) -> Any:
    """YAML reads a bare 2026-03-02 as a date, which JSON cannot carry."""
    if isinstance(value, dict):
        return {key: _dates_as_text(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_dates_as_text(inner) for inner in value]
    return value.isoformat() if isinstance(value, dt.date) else value
