"""Puts the review app together."""

import contextlib
import hashlib
import secrets
import shlex
from typing import Any
from urllib.parse import urlencode

import duckdb
from flask import Flask, render_template, request, url_for
from werkzeug.exceptions import HTTPException

from onelisting.review import context, display
from onelisting.review.guard import Access, confine, wants_photos
from onelisting.review.launcher import Launcher
from onelisting.review.ledger import Ledger
from onelisting.review.pages import decisions, entity, overview, pairs, runs, search, visitor
from onelisting.review.snapshot import Published, Snapshot, key_index
from onelisting.settings.columns import DOMAINS
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.ownership import is_unused

# In the order in which a reviewer is likely to need them.
LOOKED_UP_BY = {
    "entity_members": ["listing_id", "entity_id"],
    "entities": ["entity_id"],
    **{own["table"]: ["entity_id"] for own in DOMAINS.values()},
    "matches": ["listing_a", "listing_b"],
    "listings": ["listing_id"],
    "price_history": ["entity_id"],
    "entity_events": ["entity_id", "other_entity_id"],
    "entity_redirects": ["entity_id"],
}


def create_app(workspace: Workspace, access: Access | None = None, engine: str | None = None) -> Flask:
    access = access or Access()
    app = Flask(__name__)
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),
        # Cookies ignore ports, and two workspaces may be served side by side.
        SESSION_COOKIE_NAME=f"onelisting_{hashlib.sha256(bytes(workspace.home)).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=500_000,
    )
    published = Published(workspace, _prepare)
    app.extensions["onelisting"] = context.Services(
        workspace, access, published, Ledger(workspace), Launcher(workspace, engine)
    )
    app.jinja_env.trim_blocks = True
    app.jinja_env.filters.update(display.FILTERS)
    app.jinja_env.globals.update(frame=_frame, here=_here, wants_photos=wants_photos, reviewer=context.reviewer)
    app.jinja_env.globals["all_domains"] = list(DOMAINS)
    app.before_request(access.check_request)
    app.after_request(confine)
    for part in (overview, pairs, entity, search, decisions, runs, visitor):
        app.register_blueprint(part.pages)
    app.register_error_handler(context.NothingPublished, _welcome)
    app.register_error_handler(401, visitor.ask_to_sign_in_again)
    app.register_error_handler(HTTPException, lambda error: _problem(error.name, error.description, error.code))
    app.register_error_handler(UserError, lambda error: _problem("That did not work", str(error), 409))
    app.register_error_handler(OSError, lambda error: _problem("A file could not be used", str(error), 500))
    for outdated in (duckdb.CatalogException, duckdb.BinderException):
        app.register_error_handler(outdated, _outdated)
    # The app starts all the same, and each page says what is wrong.
    with contextlib.suppress(UserError):
        published.newest()
    return app


def _prepare(snapshot: Snapshot) -> None:
    """Do a new load's slow work before anyone asks. A failure comes back on the page that needs the result."""
    with contextlib.suppress(duckdb.Error):
        pairs.questions(snapshot, "")
        for table, keys in LOOKED_UP_BY.items():
            for key in keys:
                key_index(snapshot, table, key)
        search.build_index(snapshot)


def _frame() -> dict[str, Any]:
    """What the bar on top of every page shows. It must not fail, because the pages for failures have it too."""
    services = context.services()
    frame = {"home": services.workspace.home, "version": services.published.version()}
    with contextlib.suppress(UserError, OSError, duckdb.Error):
        frame |= runs.current_status()
    return frame


def _here(**changes: Any) -> str:
    """This page's address, with some of its parameters changed. None removes one."""
    if request.method != "GET" or request.endpoint is None:
        return "/"
    given = {name: value for name, value in (request.args.to_dict() | changes).items() if value is not None}
    return f"{url_for(request.endpoint, **request.view_args or {})}?{urlencode(given)}".removesuffix("?")


def _welcome(_: Exception) -> tuple[str, int]:
    workspace = context.services().workspace
    # The demo refuses a workspace that holds anything of the user's.
    is_free = is_unused(workspace)
    demo_home = shlex.quote(f"{workspace.home}{'' if is_free else '-demo'}")
    page = render_template("welcome.html", is_unused=is_free, demo_home=demo_home)
    return page, 409 if request.method == "POST" else 200


def _problem(title: str, message: str, code: int) -> tuple[str, int]:
    return render_template("problem.html", title=title, message=message, is_bare=code == 403), code


def _outdated(error: Exception) -> tuple[str, int]:
    cause = str(error).splitlines()[0]
    return _problem("The warehouse has another layout", f"Run onelisting to publish it again. {cause}", 500)
