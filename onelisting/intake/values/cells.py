"""Takes text and lists out of delivered cells, following paths into JSON."""

import ast
import html
import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onelisting.intake.layouts import words
from onelisting.intake.mapping import Place, Rule
from onelisting.intake.rows import NO_TEXT, Rows, lengths, mask, raw_bytes, without_empty
from onelisting.settings.columns import LIST, TEXT
from python_udfs.text import each_distinct, known
from python_udfs.text.columns import name_key
from python_udfs.text.prose import plain_text
from python_udfs.text.urls import employer_in_url

# The bytes with which a space of any script starts or ends in UTF-8 are among these.
_MAYBE_SPACE = np.ones(256, bool)
_MAYBE_SPACE[33:128] = False
# In UTF-8: Latin accents, Japanese voicing marks, and Korean letters.
_STARTS_OF_MARKS = (b"\xcc", b"\xe3\x82\x99", b"\xe3\x82\x9a", b"\xe1\x85")
_BETWEEN_URLS = re.compile(r"[,;\s]\s*(?=https?://)")
_ELEMENT = re.compile(r"<(span|div|a|p|h\d|li|td|dd|strong|b)\b.*</\1>", re.DOTALL)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def where(chosen: np.ndarray, cells: pa.Array, function: Callable[[str], Any], otherwise: pa.Array) -> pa.Array:
    """`function` of the chosen cells, and `otherwise` for the rest."""
    if not chosen.any():
        return otherwise
    values = each_distinct(cells.filter(chosen), function, otherwise.type)
    positions = np.arange(len(cells))
    positions[chosen] = len(cells) + np.arange(len(values))
    return pa.concat_arrays([otherwise, values]).take(positions)


def _edge_bytes(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The first and last byte of each cell. They mean nothing for an empty one."""
    _, offsets, content = cells.buffers()
    if content is None or not content.size or not len(cells):
        return np.zeros(len(cells), np.uint8), np.zeros(len(cells), np.uint8)
    starts = np.frombuffer(offsets, np.int32, len(cells) + 1, 4 * cells.offset)
    text = np.frombuffer(content, np.uint8)
    return text.take(starts[:-1], mode="clip"), text.take(starts[1:] - 1, mode="clip")


def starts_with(cells: pa.Array, characters: bytes) -> np.ndarray:
    first, _ = _edge_bytes(cells)
    return np.logical_or.reduce([first == character for character in characters]) & mask(cells.is_valid())


def trimmed(cells: pa.Array) -> pa.Array:
    first, last = _edge_bytes(cells)
    if len(cells) and ((_MAYBE_SPACE[first] | _MAYBE_SPACE[last]) & (lengths(cells) > 0)).any():
        cells = pc.utf8_trim_whitespace(cells)
    return without_empty(cells)


def composed(cells: pa.Array) -> pa.Array:
    """`cells` with each accent joined to its letter. macOS writes the two apart."""
    content = raw_bytes(cells)
    if content.isascii() or not any(start[:1] in content and start in content for start in _STARTS_OF_MARKS):
        return cells
    has_marks = mask(pc.match_substring_regex(cells, r"[\p{Mn}\x{1100}-\x{11FF}]"))
    return where(has_marks, cells, lambda text: unicodedata.normalize("NFC", text), cells)


def whole_characters(text: str) -> str:
    """Scrapers cut text in the middle of an emoji, and the half that is left is not valid Unicode."""
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)


def nested(text: str) -> Any:
    """The list or object that `text` spells, as JSON or as pandas writes it; else `text` itself."""
    if text[0] + text[-1] not in ("[]", "{}"):
        return text
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        try:
            value = ast.literal_eval(text) if "'" in text[:3] else text
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return text
        return value if isinstance(value, list | dict) else text


def _parsed(rows: Rows, cell: str) -> Any:
    """One wrapper may hold every column, and is parsed once for all of them."""
    if cell not in rows.parsed:
        rows.parsed[cell] = nested(cell)
    return rows.parsed[cell]


def _follow(value: Any, path: Sequence[str]) -> Iterator[Any]:
    """Every value at `path`. A number picks one item of a list, `key=rooms` some, and a name looks into all."""
    if isinstance(value, list):
        if path and path[0].isdecimal():
            yield from _follow(value[int(path[0]) : int(path[0]) + 1] and value[int(path[0])], path[1:])
        elif path and "=" in path[0]:
            member, _, name = path[0].partition("=")
            yield from _follow(
                [each for each in value if isinstance(each, dict) and each.get(member) == name], path[1:]
            )
        else:
            for item in value:
                yield from _follow(item, path)
    elif not path:
        yield value
    elif isinstance(value, dict):
        key = path[0] if path[0] in value else next((k for k in value if name_key(str(k)) == name_key(path[0])), None)
        yield from _follow(value.get(key), path[1:])


def _texts(value: Any, path: Sequence[str], members: str) -> list[str]:
    """The values at `path` as text. An object stands for its name, its URL or the like."""
    texts = []
    for found in _follow(value, path):
        if isinstance(found, dict) and (flag := str(found.get("value")).lower()) in ("true", "false"):
            # schema.org lists the amenities that a place lacks as well.
            texts += _texts(found, ["name"], members) if flag == "true" else []
        elif isinstance(found, dict):
            inner = [_texts(found, [member], members) for member in words(members).values()]
            inner = [each for each in inner if each]
            texts += [text for each in (inner if members == "prose_member" else inner[:1]) for text in each]
        elif found is not None and (text := str(found).lower() if isinstance(found, bool) else str(found).strip()):
            texts.append(whole_characters(text))
    return texts


def _place_names(value: Any, path: Sequence[str]) -> list[str]:
    """Each schema.org Place as `city, region, country`."""
    names = []
    for place in _follow(value, path):
        parts = [
            text for member in words("place_member").values() for text in _texts(place, ["address", member], "member")
        ]
        parts = parts or _texts(place, ["address"], "member") or _texts(place, [], "member")
        names.append(", ".join(filter(known, parts)))
    return [name for name in names if name]


def _delivered(rows: Rows, place: Place) -> pa.Array:
    spellings = [composed(trimmed(rows.cells[column])) for column in place.columns if column in rows.cells]
    return first_known(spellings) if spellings else pa.nulls(len(rows), TEXT)


def first_known(columns: Sequence[pa.Array]) -> pa.Array:
    return columns[0] if len(columns) == 1 or not columns[0].null_count else pc.coalesce(*columns)


def text_at(rows: Rows, place: Place, ours: str = "", cleaning: str = "") -> pa.Array:
    """One text for each row: the first if there are several, or for a description all of them."""
    cells = _delivered(rows, place)

    def read(cell: str) -> str | None:
        value = _parsed(rows, cell)
        if cleaning == "place_name":
            return next(iter(_place_names(value, place.path)), None)
        texts = _texts(value, place.path, "prose_member" if ours == "description" else "member")
        # A title such as `[2026]` only looks like JSON.
        if not place.path and cell[1:2].isdecimal() and ours in ("title", "name", "description"):
            return cell
        return "\n\n".join(texts if ours == "description" else texts[:1]) or None

    cells = where(starts_with(cells, b"[{"), cells, read, pa.nulls(len(rows), TEXT) if place.path else cells)
    if ours != "description":
        cells = where(starts_with(cells, b"<"), cells, without_markup, cells)
    return without_empty(each_distinct(cells, _CLEANINGS[cleaning], TEXT)) if cleaning else cells


def without_markup(text: str) -> str | None:
    """A scraper may save the whole element that holds a value."""
    return " ".join((plain_text(text) or "").split()) or None if _ELEMENT.fullmatch(text) else text


def holds_object(rows: Rows, place: Place) -> np.ndarray:
    spellings = (rows.cells[column] for column in place.columns if column in rows.cells)
    if not any(b"{" in raw_bytes(cells) for cells in spellings):
        return np.zeros(len(rows), bool)
    cells = _delivered(rows, place)
    return starts_with(cells, b"{") & (lengths(cells) > len("{}"))


def list_at(rows: Rows, place: Place, ours: str, cleaning: str) -> pa.Array:
    cells = _delivered(rows, place)
    members = "url_member" if ours == "photo_urls" else "member"

    def read(cell: str) -> list[str] | None:
        value = _parsed(rows, cell)
        if cleaning == "place_name":
            return _place_names(value, place.path) or None
        if isinstance(value, str) and not place.path:
            value = _BETWEEN_URLS.split(cell) if ours == "photo_urls" else [cell]
            value = [item for piece in value for item in piece.rstrip(",;").split("|")]
        return _texts(value, place.path, members) or None

    is_irregular = starts_with(cells, b"[{")
    if place.path:
        return where(is_irregular, cells, read, pa.nulls(len(rows), LIST))
    if ours == "photo_urls":
        is_irregular |= mask(pc.match_substring_regex(cells, r"[,;\s]https?://"))
    # Most lists are joined by bars, or are JSON arrays of plain text, and Arrow can split both.
    is_plain_array = np.zeros(len(cells), bool)
    if is_irregular.any():
        is_plain_array = mask(pc.match_substring_regex(cells, r'^\["[^"\\|]*"(, ?"[^"\\|]*")*\]$'))
        bars = pc.replace_substring_regex(pc.utf8_slice_codeunits(cells.filter(is_plain_array), 2, -2), '", ?"', "|")
        cells = pc.replace_with_mask(cells, is_plain_array, bars)
        is_irregular &= ~is_plain_array
    return where(is_irregular, cells, read, _without_blanks(pc.split_pattern(cells, "|")))


def _without_blanks(lists: pa.Array) -> pa.Array:
    items = trimmed(lists.flatten())
    owners = pc.list_parent_indices(lists).to_numpy()[mask(items.is_valid())]
    counts = np.bincount(owners, minlength=len(lists))
    offsets = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, items.drop_null(), mask=pa.array(counts == 0))


def joined_lists(lists: list[pa.Array]) -> pa.Array:
    if len(lists) == 1:
        return lists[0]
    rows = zip(*(each.to_pylist() for each in lists), strict=True)
    return pa.array([list(dict.fromkeys(item for each in row for item in each or ())) or None for row in rows], LIST)


def joined_texts(texts: list[pa.Array], separator: str) -> pa.Array:
    joined = texts[0]
    for text in texts[1:]:
        joined = pc.coalesce(pc.binary_join_element_wise(joined, text, separator), joined, text)
    return joined


def _unescaped(text: str) -> str:
    # Once the tags show, any entity that is left belongs to the HTML.
    for _ in range(2):
        text = text if "<" in text else html.unescape(text)
    return text.strip()


_CLEANINGS: dict[str, Callable[[str], str | None]] = {
    "unescape": _unescaped,
    "drop_filler": lambda text: text if known(text) else None,
    "last_segment": lambda text: text.rsplit("/", 1)[-1],
    "first_item": lambda text: text.split(",")[0].strip(),
    "place_name": str,
    "employer_in_url": employer_in_url,
}


def applies(rows: Rows, rule: Rule) -> np.ndarray:
    holds = np.ones(len(rows), bool)
    for each in rule.conditions:
        found = pc.match_substring_regex(text_at(rows, each.place), each.pattern, ignore_case=True)
        holds &= mask(found) == each.is_wanted
    return holds


def as_json_objects(columns: dict[str, pa.Array], count: int) -> pa.Array:
    """Each row's cells as a JSON object of texts, or null where it has none."""
    members = []
    for name, cells in columns.items():
        if cells.null_count < count:
            if (
                np.frombuffer(content := raw_bytes(cells), np.uint8).min(initial=32) < 32
                or b'"' in content
                or b"\\" in content
            ):
                is_special = mask(pc.match_substring_regex(cells, r'[\x00-\x1f"\\]'))
                cells = where(is_special, cells, lambda text: json.dumps(text, ensure_ascii=False)[1:-1], cells)
            members.append(pc.binary_join_element_wise(f',{json.dumps(name, ensure_ascii=False)}:"', cells, '"', ""))
    if not members:
        return pa.repeat(NO_TEXT, count)
    body = without_empty(pc.binary_join_element_wise(*members, "", null_handling="replace"))
    return pc.binary_join_element_wise(pc.binary_replace_slice(body, 0, 1, "{"), "}", "")
