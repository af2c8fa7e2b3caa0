"""What belongs to one browser: signing in and out, the reviewer's name, and whether to load photos."""

import datetime as dt
from contextlib import suppress
from urllib.parse import urlsplit

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from onelisting.review import context
from onelisting.workspace.errors import UserError

pages = Blueprint("visitor", __name__)

KEPT_FOR = dt.timedelta(days=365)


@pages.post("/preferences")
def preferences() -> Response:
    response, name = context.go_back(), request.form.get("reviewer", "").strip()
    if name and not context.REVIEWER_NAME.fullmatch(name):
        raise UserError("A name starts with a letter or a digit, and has at most 60 characters.")
    for key, value in {"reviewer": name, "photos": request.form.get("photos")}.items():
        if value:
            response.set_cookie(f"onelisting_{key}", value, max_age=KEPT_FOR, httponly=True, samesite="Lax")
    return response


@pages.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> Response | tuple[str, int]:
    access, is_attempt = context.services().access, request.method == "POST"
    if access.token is None:
        return context.go_back()
    if is_attempt and access.accepts(request.form.get("token", "")):
        access.sign_in()
        return preferences()
    return render_template("sign_in.html", back=context.back_path(), is_wrong=is_attempt, is_bare=True), 401


@pages.post("/sign-out")
def sign_out() -> Response:
    context.services().access.sign_out()
    response = redirect(url_for("visitor.sign_in"), 303)
    response.delete_cookie("onelisting_reviewer")
    return response


def ask_to_sign_in_again(_: Exception) -> tuple[str, int]:
    """The answer to a form that came without a sign-in. Signing in leads back to the page that the form was on."""
    return render_template("sign_in.html", back=_page_of_form(), is_lapsed=True, is_bare=True), 401


def _page_of_form() -> str:
    with suppress(ValueError):
        page = urlsplit(request.referrer or "")
        if page.netloc == request.host and current_app.url_map.bind("").test(page.path, "GET"):
            return page._replace(scheme="", netloc="").geturl()
    return context.back_path()
