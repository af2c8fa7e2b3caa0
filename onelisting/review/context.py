"""What every page needs during a request: the app's parts, the newest load, and who is asking."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from flask import current_app, g, redirect, request, session
from werkzeug.wrappers import Response

from onelisting.review.guard import Access
from onelisting.review.launcher import Launcher
from onelisting.review.ledger import Book, Ledger
from onelisting.review.snapshot import Published, Snapshot
from onelisting.workspace import Workspace
from onelisting.workspace.decisions import written_name
from onelisting.workspace.user import user_name

# It goes into decisions.csv, so it must not open like a spreadsheet formula.
REVIEWER_NAME = re.compile(r"\w[^\x00-\x1f\x7f]{0,59}")
_OWN_PATH = re.compile(r"/(?![/\\])[^\x00-\x20\x7f]*")
_LAST_PAGE = 10**9


class NothingPublished(Exception):
    """The page needs a warehouse, and no run has published one."""


@dataclass(frozen=True)
class Services:
    workspace: Workspace
    access: Access
    published: Published
    ledger: Ledger
    launcher: Launcher


def services() -> Services:
    return current_app.extensions["onelisting"]


def newest() -> Snapshot | None:
    """The same load for the whole of a request, even if another is published meanwhile."""
    if "snapshot" not in g:
        g.snapshot = services().published.newest()
    return g.snapshot


def snapshot() -> Snapshot:
    found = newest()
    if found is None:
        raise NothingPublished
    return found


def book() -> Book:
    return services().ledger.book(newest())


def reviewer() -> str:
    name = request.cookies.get("onelisting_reviewer", "")
    return written_name(name if REVIEWER_NAME.fullmatch(name) else user_name())


def posted_ids(name: str) -> list[str]:
    """IDs travel percent-encoded in forms, because browsers rewrite the line breaks in a field."""
    return [unquote(value) for value in request.form.getlist(name)]


def whole_number(name: str, least: int) -> int:
    return min(max(request.args.get(name, least, type=int), least), _LAST_PAGE)


def back_path(name: str = "back") -> str:
    path = request.values.get(name, "")
    return path if _OWN_PATH.fullmatch(path) else "/"


def go_back(name: str = "back") -> Response:
    return redirect(back_path(name), 303)


def tell(text: str, action_id: str | None = None) -> None:
    """Show `text` on the next page, with a button that undoes the action if one is named."""
    session["notice"] = {"text": text, "action": action_id}
