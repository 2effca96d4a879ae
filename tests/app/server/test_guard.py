import json
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest
from starlette.datastructures import Headers

from kortspill.common.errors import KortspillError
from kortspill.server import limits
from kortspill.server.guard import Access
from kortspill.server.running import listen
from tests.support.hosting import QUESTION, refused

APP = "http://localhost:5173"


@pytest.mark.parametrize(
    ("bound_to", "host", "allowed"),
    [
        ("127.0.0.1", "localhost:8000", True),
        ("127.0.0.1", "[::1]:8000", True),
        ("127.0.0.1", "Cards.test", True),
        ("127.0.0.1", "other.test", False),
        ("127.0.0.1", "localhost.other.test", False),
        ("127.0.0.1", "other.test@localhost", False),
        ("127.0.0.1", "[", False),
        ("127.0.0.1", "", False),
        ("127.0.0.1", "192.0.2.7:8000", False),
        ("0.0.0.0", "192.0.2.7:8000", True),
        ("0.0.0.0", "other.test", False),
    ],
)
def test_which_hosts_are_allowed(bound_to, host, allowed):
    assert (Access.of(bound_to, ["cards.test"]).objection(Headers({"host": host})) is None) == allowed


def test_the_page_and_the_api_check_host_and_origin(client):
    for path in ("/", "/docs", "/v1/games"):
        assert "--allow-host" in refused(client.get(path, headers={"host": "other.test"}), 400)
    for origin in (APP, "null"):
        assert "--allow-origin" in refused(client.post("/v1/advice", json=QUESTION, headers={"origin": origin}), 403)
    assert client.post("/v1/advice", json=QUESTION, headers={"origin": str(client.base_url)}).is_success


def test_an_origin_is_let_in_when_asked(serving):
    with serving(origins=[f"{APP}/"]) as client:
        asking = {
            "access-control-request-method": "POST",
            "access-control-request-headers": "authorization,content-type",
        }
        assert client.options("/v1/table/moves", headers={"origin": APP, **asking}).is_success
        assert client.post("/v1/advice", headers={"origin": APP}).headers["access-control-allow-origin"] == APP
        refused(client.get("/v1/games", headers={"origin": "http://localhost:5174"}), 403)
    with pytest.raises(KortspillError, match="is written like"):
        Access.of("127.0.0.1", origins=["localhost:5173"])


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        pytest.param(b"", 422, "JSON object", id="empty"),
        pytest.param(b"[]", 422, "JSON object", id="list"),
        pytest.param(b'{"view": {', 422, "cut off", id="cut"),
        pytest.param(b"[" * 100_000, 422, "nested deeper", id="deep"),
        pytest.param(b'{"view": NaN}', 422, "finite", id="nan"),
        pytest.param(b'{"view": "\\ud800"}', 422, "half a character", id="surrogate"),
        pytest.param(b'{"veiw": {}}', 422, "unknown field 'veiw'", id="misspelt"),
        pytest.param(b'{"view": {"game": ["uno"]}}', 422, "Unknown game", id="game"),
        pytest.param(b'{"view": {}}', 422, "no 'game'", id="no-game"),
        pytest.param(b" " * (limits.BODY_BYTES + 1), 413, "1 MiB", id="huge"),
        pytest.param([b" " * 2**16] * 17, 413, "1 MiB", id="huge-in-chunks"),
    ],
)
def test_a_bad_body_is_refused_and_the_server_stays_up(client, body, status, reason):
    assert reason in refused(client.post("/v1/advice", content=body), status)
    as_curl_sends = {"content-type": "application/x-www-form-urlencoded"}
    assert client.post("/v1/advice", content=json.dumps(QUESTION), headers=as_curl_sends).is_success


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"players": 11}, "from 2 to 10"),
        ({"players": 2, "opponents": ["expert", "expert"]}, "'players' is 3"),
        ({"opponents": []}, "'opponents'"),
        ({"rules": {"stakcing": True}}, "Did you mean 'stacking'"),
        ({"seed": -1}, "seed"),
        ({"steps": 101}, "'steps'"),
    ],
)
def test_a_bad_table_is_refused(client, fields, reason):
    assert reason in refused(client.post("/v1/tables", json={"game": "uno", **fields}))


def test_only_the_pages_files_are_served(client):
    assert client.get("/page/main.js").headers["content-type"].startswith("text/javascript")
    for path in ("/page/%2e%2e/guard.py", "/page/..%2fguard.py"):
        refused(client.get(path), 404)


def test_a_port_in_use_is_named(client):
    with pytest.raises(KortspillError, match=f"Port {client.base_url.port} is in use"):
        listen("127.0.0.1", client.base_url.port)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process Ctrl-C")
def test_the_command_serves_on_loopback_until_ctrl_c_which_waits_for_no_request(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\nclass Bot:\n def act(self, view):\n  print('thinking', flush=True)\n  time.sleep(3600)"
    )
    command = [sys.executable, "-m", "kortspill", "serve", "--port", "0", "--bot", "slow=slow:Bot"]

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as server:
        try:
            address = re.fullmatch(r"Play at (http://127\.0\.0\.1:\d+)\n", server.stdout.readline())[1]
            assert "<title>kortspill" in httpx.get(address, timeout=60, trust_env=False).text
            with suppress(httpx.ReadTimeout):
                question, patience = QUESTION | {"bot": "slow"}, httpx.Timeout(60, read=0.1)
                httpx.post(f"{address}/v1/advice", json=question, timeout=patience, trust_env=False).raise_for_status()
            assert "thinking\n" in server.stdout
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(), server.stderr.read()) == (0, "")


def test_a_request_gets_only_a_program_that_the_server_was_started_with(serving, tmp_path):
    script = f"open({str(mark := tmp_path / 'started')!r}, 'w')\nimport json, sys\nfor line in sys.stdin: "
    script += "print(json.dumps({'move': json.loads(line)['view']['legal'][0]}), flush=True)"
    bot = f"exec:{shlex.join([sys.executable, '-c', script])}"
    with serving([f"mine={bot}"]) as client:
        for name in ("exec:true", bot, f"search:{bot}"):
            assert client.post("/v1/tables", json={"game": "uno", "opponents": name}).is_client_error
        assert not mark.exists()
        assert client.post("/v1/advice", json=QUESTION | {"bot": "mine"}).is_success
    assert mark.exists()
