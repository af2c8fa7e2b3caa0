"""Who may use the app: the checks on Host, Origin and token, and the headers that confine its pages."""

import hmac
import ipaddress
import secrets
import socket
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

from flask import Response, abort, redirect, request, session, url_for
from werkzeug.wrappers import Response as AnyResponse

from onelisting.workspace.errors import UserError

TOKEN_VARIABLE = "ONELISTING_REVIEW_TOKEN"
SHORTEST_TOKEN = 16
OPEN_TO_ALL = ("static", "visitor.sign_in", "visitor.sign_out")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src {images}; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


@dataclass(frozen=True)
class Access:
    names: frozenset[str] = frozenset()
    token: str | None = field(default=None, repr=False)
    # Kept here as well as in each cookie, so that signing out also ends any copy of the cookie.
    _sign_ins: set[str] = field(default_factory=set, init=False, repr=False, compare=False)

    @classmethod
    def for_address(cls, host: str, names: Iterable[str], token: str | None) -> Self:
        """The rules for a server on `host` that browsers may also call by `names`."""
        known = {name.lower() for name in (host, *names)}
        token = (token or "").strip()
        # Another name for a loopback server means a proxy in front, and so other people.
        public = sorted(name for name in known if not _is_loopback(name))
        if public and not token:
            raise UserError(f"Other machines could reach '{public[0]}', so set a secret in {TOKEN_VARIABLE} first.")
        if token and len(token) < SHORTEST_TOKEN:
            raise UserError(f"{TOKEN_VARIABLE} is too easy to guess. Use at least {SHORTEST_TOKEN} characters.")
        return cls(frozenset(known | {socket.gethostname().lower()} if public else known), token or None)

    def knows(self, host: str) -> bool:
        """Whether a Host header is ours. A stranger's name here is a page that has rebound its DNS to us."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return _is_loopback(name) or name in self.names or bool(self.token and _address(name))

    def accepts(self, token: str) -> bool:
        return self.token is not None and hmac.compare_digest(token.strip().encode(), self.token.encode())

    def sign_in(self) -> None:
        self._sign_ins.discard(session.get("sign_in", ""))
        session["sign_in"] = secrets.token_hex(16)
        self._sign_ins.add(session["sign_in"])

    def sign_out(self) -> None:
        self._sign_ins.discard(session.get("sign_in", ""))
        session.clear()

    def check_request(self) -> AnyResponse | None:
        if not self.knows(request.host):
            abort(403, "The app does not answer to this host name. Start it with --allow-host to add one.")
        if request.method == "POST" and not _is_same_origin():
            abort(403, "This form was sent from another site, so nothing was changed.")
        if self.token is None or session.get("sign_in") in self._sign_ins or request.endpoint in OPEN_TO_ALL:
            return None
        if request.authorization and self.accepts(request.authorization.token or ""):
            return None
        if request.method == "POST" or request.endpoint == "runs.status":
            abort(401)
        return redirect(url_for("visitor.sign_in", back=request.full_path))


def _is_same_origin() -> bool:
    """Browsers name the origin of every POST. A client that names none is no browser, and acts for nobody else."""
    if request.headers.get("Sec-Fetch-Site", "same-origin") not in ("same-origin", "none"):
        return False
    return request.headers.get("Origin") in (None, f"http://{request.host}", f"https://{request.host}")


def wants_photos() -> bool:
    return request.cookies.get("onelisting_photos") == "on"


def confine(response: Response) -> Response:
    response.headers.update(
        {
            "Content-Security-Policy": POLICY.format(images="'self' http: https:" if wants_photos() else "'self'"),
            # Under no-referrer, browsers would send our own forms with "Origin: null".
            "Referrer-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "X-DNS-Prefetch-Control": "off",
        }
    )
    response.headers.setdefault("Cache-Control", "no-store")
    return response
