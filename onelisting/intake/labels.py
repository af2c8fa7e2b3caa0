"""Reads labels as people save them: judged pairs, listings with their true entity, or a filled-in audit."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Self

import pyarrow as pa

from onelisting.intake.formats import read_table
from onelisting.intake.former_ids import present_ids
from onelisting.intake.rows import Refusal
from onelisting.settings.columns import DOMAINS
from onelisting.workspace import Workspace
from onelisting.workspace.decisions import ordered, read_decisions
from onelisting.workspace.errors import UserError
from onelisting.workspace.escaping import from_text

Records = Iterator[tuple[int, dict[str, str]]]

NAMES = {
    "listing_a": ("listinga", "listingida", "listing1", "listingid1", "ida", "id1", "leftid", "left", "a"),
    "listing_b": ("listingb", "listingidb", "listing2", "listingid2", "idb", "id2", "rightid", "right", "b"),
    "is_match": ("ismatch", "issame", "isduplicate", "match", "same", "duplicate", "verdict", "label"),
    "listing_id": ("listingid", "listing", "id"),
    "entity": ("entity", "trueentity", "cluster", "clusterid", "group", "groupid", "entityid"),
    "audit": ("audit",),
    "item": ("item",),
}
PAIR_COLUMNS = ("listing_a", "listing_b", "is_match")
CLUSTER_COLUMNS = ("listing_id", "entity")
AUDIT_KINDS = ("cluster", "unmatched")

# A spreadsheet writes TRUE and FALSE in its owner's language.
YES = "1|yes|y|true|t|same|match|duplicate|oui|vrai|ja|wahr|si|sí|sì|verdadero|vero"
NO = "0|no|n|false|f|different|no match|non match|not a match|non|faux|nein|falsch|falso"
UNSURE = "|?|-|unsure|maybe|skip|unknown|n/a|na|nan|null"
ANSWERS = {word: answer for words, answer in ((YES, True), (NO, False), (UNSURE, None)) for word in words.split("|")}
ROUNDED_BY_SPREADSHEET = re.compile(r"\d([.,]\d+)?E\+\d+")


@dataclass
class Labels:
    """`pairs` has the smaller ID first. `audit` holds, for each kind and item, the answers of its rows."""

    pairs: dict[tuple[str, str], bool] = field(default_factory=dict)
    clusters: dict[str, str] = field(default_factory=dict)
    audit: dict[tuple[str, str], list[bool | None]] = field(default_factory=dict)
    unanswered: int = 0

    @property
    def listings(self) -> set[str]:
        return {listing for pair in self.pairs for listing in pair} | set(self.clusters)

    @property
    def is_answered(self) -> bool:
        answers = (answer for item in self.audit.values() for answer in item)
        return bool(self.pairs or self.clusters) or any(answer is not None for answer in answers)

    def under(self, ids: Mapping[str, str]) -> Self:
        """With these IDs replaced. Two listings that have become one are no pair."""
        pairs = {ordered(ids.get(a, a), ids.get(b, b)): answer for (a, b), answer in self.pairs.items()}
        clusters = {ids.get(listing, listing): entity for listing, entity in self.clusters.items()}
        return replace(self, pairs={(a, b): answer for (a, b), answer in pairs.items() if a != b}, clusters=clusters)

    def domains(self, domain_of: Mapping[str, str]) -> list[str]:
        """The domains in which something can be judged, given the domain of each known listing."""
        paired = {domain_of.get(a) for a, b in self.pairs if domain_of.get(a) == domain_of.get(b)}
        named = paired | {domain_of.get(listing) for listing in self.clusters}
        return [domain for domain in DOMAINS if domain in named]


def read_labels(path: Path, workspace: Workspace | None = None) -> Labels:
    """With a workspace, each listing has the ID that it has there now."""
    try:
        rows = list(read_table(path, chain.from_iterable(NAMES.values())))
    except Refusal as refusal:
        raise UserError(f"{path} cannot be read as labels: {refusal}.") from None
    headers = list(dict.fromkeys(header for _, row in rows for header in row))
    columns = _find_columns(headers)
    for name in columns.values():
        # The reader numbers a repeated header.
        if any(header.startswith(f"{name} #") for header in headers):
            raise UserError(f"{path} has more than one {name} column. Remove or rename all but one.")
    if rows and not columns:
        raise UserError(
            f"{path} has no header that names labels. It needs the columns listing_a, listing_b and is_match, "
            "or the columns listing_id and entity."
        )
    records = _records(rows, columns)
    labels = _pair_labels(path, records) if "is_match" in columns else _cluster_labels(path, records)
    return labels.under(present_ids(workspace)) if workspace else labels


def label_tables(workspace: Workspace) -> tuple[pa.Table, pa.Table]:
    """(listing_a, listing_b, is_match) and (listing_id, entity). At most one has rows; neither, if there is no file."""
    labels = read_labels(workspace.labels_file, workspace) if workspace.labels_file.exists() else Labels()
    pairs = {
        "listing_a": pa.array([a for a, _ in labels.pairs], pa.string()),
        "listing_b": pa.array([b for _, b in labels.pairs], pa.string()),
        "is_match": pa.array(labels.pairs.values(), pa.bool_()),
    }
    clusters = {
        "listing_id": pa.array(labels.clusters.keys(), pa.string()),
        "entity": pa.array(labels.clusters.values(), pa.string()),
    }
    return pa.table(pairs), pa.table(clusters)


def with_decisions(labels: Labels, workspace: Workspace) -> Labels:
    """The labels plus each pair's standing verdict from decisions.csv. Where both speak, the labels win."""
    dated, latest, ids = [], dt.datetime.min, present_ids(workspace)
    for made in read_decisions(workspace):
        # As in a run, a line with no time counts as made when the latest one above it was.
        latest = max(latest, made.decided_at or latest)
        if made.listing_a and made.listing_b and not made.problem:
            pair = ordered(*(ids.get(each, each) for each in (made.listing_a, made.listing_b)))
            dated.append((made.decided_at or latest, made.line, pair, made.verdict))
    verdicts = {pair: verdict for _, _, pair, verdict in sorted(dated)}
    standing = {
        pair: verdict == "same" for pair, verdict in verdicts.items() if verdict != "undo" and pair[0] != pair[1]
    }
    return replace(labels, pairs=standing | labels.pairs)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _find_columns(headers: Iterable[str]) -> dict[str, str]:
    """The header of each of our columns, or nothing if these are not the headers of a label file."""
    plain = {_plain(header): header for header in headers}
    found = {}
    for name, spellings in NAMES.items():
        if spelling := next((spelling for spelling in spellings if spelling in plain), None):
            found[name] = plain[spelling]
    for wanted in ((*PAIR_COLUMNS, "audit", "item"), PAIR_COLUMNS, CLUSTER_COLUMNS):
        if all(name in found for name in wanted):
            return {name: found[name] for name in wanted}
    return {}


def _records(rows: Iterable[tuple[int, Mapping[str, str | None]]], columns: dict[str, str]) -> Records:
    """Each row's number and our cells. Empty rows go, and so do the repeated headers of files that were joined."""
    for number, row in rows:
        record = {name: from_text((row.get(header) or "").strip()) for name, header in columns.items()}
        if any(record.values()) and record != columns:
            yield number, record


def _answer(text: str, where: str) -> bool | None:
    word = re.sub(r"(?<=^[01])[.,]0+$", "", unicodedata.normalize("NFKC", text).casefold())
    word = re.sub(r"(?<=\w)[-_](?=\w)", " ", word)
    if word not in ANSWERS:
        raise UserError(f"{where}: '{text}' is not an answer. Write yes or no, or leave the cell empty.")
    return ANSWERS[word]


def _pair_labels(path: Path, records: Records) -> Labels:
    labels = Labels()
    first_row: dict[tuple[str, str], int] = {}
    for number, record in records:
        where = f"{path}, row {number}"
        a, b, answer = record["listing_a"], record["listing_b"], _answer(record["is_match"], where)
        if kind := record.get("audit", "").casefold():
            if kind not in AUDIT_KINDS or not record["item"]:
                raise UserError(f"{where}: audit must be cluster or unmatched, with an item, as `sample` wrote them.")
            labels.audit.setdefault((kind, record["item"]), []).append(answer)
        if answer is None:
            labels.unanswered += 1
        elif a and b and a != b:
            pair = ordered(a, b)
            if labels.pairs.setdefault(pair, answer) != answer:
                raise UserError(f"{where} contradicts row {first_row[pair]} about {a} and {b}. Keep one of them.")
            first_row.setdefault(pair, number)
        elif not (kind == "unmatched" and a and not b):
            raise UserError(f"{where} needs two different listings, in listing_a and listing_b.")
    return labels


def _cluster_labels(path: Path, records: Records) -> Labels:
    labels = Labels()
    for number, record in records:
        listing, entity = record["listing_id"], record["entity"]
        if entity.casefold() in UNSURE.split("|"):
            labels.unanswered += 1
        elif not listing:
            raise UserError(f"{path}, row {number} has an entity but no listing_id.")
        elif ROUNDED_BY_SPREADSHEET.fullmatch(entity):
            raise UserError(
                f"{path}, row {number}: a spreadsheet has rounded the entity to {entity}, which would join "
                "different entities. Format the column as text and enter it again."
            )
        elif (earlier := labels.clusters.setdefault(listing, entity)) != entity:
            raise UserError(f"{path}, row {number} puts {listing} in '{entity}', but an earlier row in '{earlier}'.")
    return labels
