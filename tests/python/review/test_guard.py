import pytest
from click.testing import CliRunner
from review.pages import form_of, texts, visit, written
from selectolax.lexbor import LexborHTMLParser

from onelisting.cli import main
from onelisting.review.guard import TOKEN_VARIABLE, Access
from onelisting.workspace.errors import UserError

TOKEN = "a-long-enough-token"


@pytest.fixture
def shared(make_app, loaded):
    return make_app(loaded.workspace, Access.for_address("0.0.0.0", ["review.example"], TOKEN)).test_client()


@pytest.mark.parametrize(("host", "names"), [("0.0.0.0", []), ("::", []), ("", []), ("127.0.0.1", ["proxy.example"])])
def test_an_app_that_others_could_reach_needs_a_token(host, names):
    with pytest.raises(UserError, match=TOKEN_VARIABLE):
        Access.for_address(host, names, None)


def test_the_command_refuses_a_short_token_without_showing_it(tmp_path):
    result = CliRunner().invoke(main, ["review", "--home", str(tmp_path)], env={TOKEN_VARIABLE: "hunter2"})
    assert result.exit_code == 1
    assert "at least 16 characters" in result.output
    assert "hunter2" not in result.output


def test_a_port_in_use_is_a_plain_message(tmp_path, photo_host):
    result = CliRunner().invoke(main, ["review", "--home", str(tmp_path), "--port", str(photo_host.port)])
    assert result.exit_code == 1
    assert "Choose another --port" in result.output


@pytest.mark.parametrize(
    ("host", "code"),
    [
        ("localhost:1", 200),
        ("127.0.0.1:1", 200),
        ("[::1]:1", 200),
        ("evil.example", 403),
        ("localhost.evil.example", 403),
    ],
)
def test_only_our_own_host_names_are_answered(reader, first_load, host, code):
    response = reader.get("/", headers={"Host": host})
    assert response.status_code == code
    assert (str(first_load.workspace.home) in response.text) == (code == 200)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:9"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_form_from_another_origin_changes_nothing(client, loaded, headers):
    address, fields = form_of(visit(client, "/queue"), "Same")
    assert client.post(address, data=fields, headers=headers).status_code == 403
    assert written(loaded) == []
    assert client.post(address, data=fields, headers={"Origin": "http://localhost"}).status_code == 303


def test_a_get_changes_nothing(client, loaded):
    _, fields = form_of(visit(client, "/queue"), "Same")
    for path in ("/decide", "/skip", "/split", "/undo", "/preferences"):
        assert client.get(path, query_string=fields).status_code == 405
    client.get("/runs")
    assert client.get("/status").json["run"]["state"] == "idle"
    assert written(loaded) == []


def test_without_the_token_no_page_shows_anything(shared, loaded):
    for rule in shared.application.url_map.iter_rules():
        if rule.endpoint != "static":
            for method in rule.methods & {"GET", "POST"}:
                response = shared.open(rule.rule, method=method, follow_redirects=True)
                assert response.status_code == 401
                assert str(loaded.workspace.home) not in response.text


def test_the_token_signs_in_and_leads_back_to_the_page(shared):
    form = {"reviewer": "Zoë", "back": "/queue"}
    assert shared.post("/sign-in", data=form | {"token": "wröng"}).status_code == 401
    assert shared.post("/sign-in", data=form | {"token": TOKEN}).location == "/queue"
    assert "Zoë" in shared.get("/queue").text


def test_signing_out_also_ends_a_copy_of_the_cookie_and_nobody_elses_sign_in(shared):
    colleague, copy = shared.application.test_client(), shared.application.test_client()
    for client in (shared, colleague):
        client.post("/sign-in", data={"token": TOKEN})
    name = shared.application.config["SESSION_COOKIE_NAME"]
    copy.set_cookie(name, shared.get_cookie(name).value)
    assert copy.get("/status").status_code == 200
    address, fields = form_of(visit(shared, "/runs"), "Sign out")
    assert shared.post(address, data=fields).location == "/sign-in"
    assert [client.get("/status").status_code for client in (shared, copy, colleague)] == [401, 401, 200]


def test_without_a_token_there_is_nothing_to_sign_out_of(reader):
    assert "Sign out" not in texts(visit(reader, "/runs"), "button")


@pytest.mark.parametrize(
    ("referrer", "back"),
    [
        ("http://localhost/search?q=a%20b&page=2", "/search?q=a%20b&page=2"),
        ("http://localhost/decide", "/runs"),
        ("http://evil.example/queue", "/runs"),
        ("http://[", "/runs"),
        ("", "/runs"),
    ],
)
def test_a_form_without_a_sign_in_changes_nothing_and_signing_in_returns_to_it(shared, reader, loaded, referrer, back):
    address, fields = form_of(visit(reader, "/queue"), "Same")
    response = shared.post(address, data=fields | {"back": "/runs"}, headers={"Referer": referrer})
    assert (response.status_code, written(loaded)) == (401, [])
    address, fields = form_of(LexborHTMLParser(response.text), "Sign in")
    assert shared.post(address, data=fields | {"token": TOKEN}).location == back


@pytest.mark.parametrize(("host", "code"), [("review.example", 200), ("192.0.2.7:8765", 200), ("evil.example", 403)])
def test_a_script_sends_the_token_as_a_header(shared, host, code):
    assert shared.get("/status", headers={"Host": host, "Authorization": f"Bearer {TOKEN}"}).status_code == code


@pytest.mark.parametrize("back", ["//evil.example", "/\\evil.example", "https://evil.example", "/\t/evil.example"])
def test_a_form_never_leads_off_the_app(reader, back):
    assert reader.post("/preferences", data={"back": back}).location == "/"


def test_a_name_cannot_be_a_spreadsheet_formula(reader):
    assert reader.post("/preferences", data={"reviewer": "=1+1"}).status_code == 409


def test_the_policy_allows_nothing_inline_and_outside_images_only_when_asked(client):
    policy = client.get("/missing").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "img-src 'self';" in policy
    client.post("/preferences", data={"photos": "on"})
    assert "img-src 'self' http: https:;" in client.get("/").headers["Content-Security-Policy"]
