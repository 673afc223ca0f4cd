"""Play through deploy/nginx.conf in a real nginx on loopback, with only its ports changed and its TLS left out."""

import re
import socket
import subprocess
from pathlib import Path

import httpx
import pytest
from support.server import HOST_KEY, Server, Table, bearer, free_port, wait_for
from support.sockets import cookie, drawn, page_socket, wait_to_read
from websockets.exceptions import InvalidStatus

from tools.programs import IS_ROOT, find_server

NAME = "table.example.org"
PUBLIC = f"https://{NAME}"


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    with Server(folder, "--public-url", f"{PUBLIC}:443/") as server:
        site = (Path(__file__).parents[2] / "deploy/nginx.conf").read_text()
        site = re.sub(r"ssl_.*", "", site).replace("443 ssl", f"127.0.0.1:{port}").replace(":2626", f":{server.port}")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = f"daemon off; pid nginx.pid; {'user root;' if IS_ROOT else ''} events {{}}"
        (folder / "nginx.conf").write_text(f"{main}\nhttp {{ access_log off; {scratch}\n{site}\n}}")
        nginx = subprocess.Popen([find_server("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])

        def listening():
            assert nginx.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_for(listening, "nginx")
            url = f"http://127.0.0.1:{port}"
            with httpx.Client(base_url=url, headers={"Host": NAME}, timeout=120, trust_env=False) as http:
                yield http
        finally:
            nginx.terminate()
            nginx.wait(60)


@pytest.fixture
def table(proxy):
    return Table(proxy, proxy.post("/api/tables", json={"name": "The Salt Road"}, headers=bearer(HOST_KEY)))


def test_a_player_joins_by_the_public_link_acts_and_is_pushed_to(proxy, table):
    assert table.invite_url == f"{PUBLIC}/join/{table.id}#{table.invite}"
    joined = proxy.post(f"/join/{table.id}", json={"secret": table.invite, "name": "Ana"}, headers={"Origin": PUBLIC})
    given, *attributes = joined.raise_for_status().headers["set-cookie"].split("; ")
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(attributes)
    ana = given.partition("=")[2]

    with page_socket(proxy.base_url.port, table, ana, origin=PUBLIC, host=NAME) as page:
        drawn(page)
        command = {"type": "create_character", "name": "Mara Quill", "playbook": "thief"}
        headers = cookie(table, ana) | {"Origin": PUBLIC}
        proxy.post(f"{table.path}/commands", json=command, headers=headers).raise_for_status()
        wait_to_read(page, "Mara Quill")


def test_the_proxy_vouches_for_nobody(proxy, table):
    assert proxy.post("/api/tables", json={"name": "Mine"}).status_code == 401
    with pytest.raises(InvalidStatus, match="403"):
        page_socket(proxy.base_url.port, table, table.gm, origin="https://other.test", host=NAME)


def test_a_file_past_the_proxys_usual_limit_imports(proxy, table):
    padded = table.export() + b" " * 3 * 2**20
    assert Table(proxy, proxy.post("/api/tables/import", content=padded, headers=bearer(HOST_KEY))).log() == table.log()
