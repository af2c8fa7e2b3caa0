"""`${NAME}` in a request stands for an environment variable, and is filled in only as the request is sent.

Whatever comes back has each value turned into its `${NAME}` again. So a next link that echoes a key still works,
and the key reaches no file or message.
"""

import json
import os
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, quote_plus

from onelisting.workspace.errors import UserError

_VARIABLE = re.compile(r"(?:\$|%24)(?:\{|%7B)(\w+?)(?:\}|%7D)", re.IGNORECASE)
# A shorter value would turn up by chance in listings, and hiding it there would damage them.
_SHORTEST = 8


def names_a_secret(value: Any) -> bool:
    return bool(_VARIABLE.search(json.dumps(value)))


class Secrets:
    """Those that are hidden `only_in_messages`, and never in listings, may have any length."""

    def __init__(self, templates: Any = None, only_in_messages: bool = False) -> None:
        self._shortest = 1 if only_in_messages else _SHORTEST
        self._values: dict[str, str] = {}
        self._longest_first: list[tuple[str, str]] = []
        for name in _VARIABLE.findall(json.dumps(templates)):
            self.learn(name, _from_environment(name, self._shortest))

    def learn(self, name: str, value: str) -> None:
        """A value that this replaces is still hidden."""
        self._values[name] = value
        if len(value) >= self._shortest:
            spellings = dict.fromkeys((value, quote(value), quote(value, safe=""), quote_plus(value)), f"${{{name}}}")
            self._longest_first = sorted([*self._longest_first, *spellings.items()], key=lambda pair: -len(pair[0]))

    def filled(self, value: Any) -> Any:
        return _each_text(value, lambda text: self._fill(text, str))

    def filled_url(self, url: str) -> str:
        return self._fill(url, lambda secret: quote(secret, safe=""))

    def hidden(self, value: Any) -> Any:
        return _each_text(value, self._hide) if self._values else value

    def _fill(self, text: str, spell: Callable[[str], str]) -> str:
        return _VARIABLE.sub(
            lambda found: spell(self._values[found[1]]) if found[1] in self._values else found[0], text
        )

    def _hide(self, text: str) -> str:
        for spelling, variable in self._longest_first:
            text = text.replace(spelling, variable)
        return text


def _from_environment(name: str, shortest: int) -> str:
    value = os.environ.get(name, "").strip()
    if not value:
        raise UserError(f"The environment variable {name} is not set.")
    if not value.isascii() or not value.isprintable():
        raise UserError(f"The environment variable {name} holds a line break or another character that is not ASCII.")
    if len(value) < shortest:
        raise UserError(
            f"The environment variable {name} has fewer than {shortest} characters, too few to keep out of "
            "stored listings. If it is no secret, write its value in onelisting.yml."
        )
    return value


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {_each_text(key, change): _each_text(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [_each_text(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value
