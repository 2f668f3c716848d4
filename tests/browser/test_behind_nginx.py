"""deploy/nginx.conf, with only its ports and paths changed, in front of two nodes."""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.server import Server, wait_until
from tests.services import free_port, is_listening

CONFIG = Path(__file__).parents[2] / "deploy/nginx.conf"


@contextmanager
def nginx(folder, nodes):
    port, site = free_port(), CONFIG.read_text()
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/ssl/undercut", str(folder))
    for number, node in enumerate(nodes, 8001):
        site = site.replace(f":{number} ", f":{node.port} ")
    scratch = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = (
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {site} }}"
    )
    (folder / "nginx.conf").write_text(main)
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    certify += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield SimpleNamespace(url=f"https://127.0.0.1:{port}")
        finally:
            process.kill()


def test_a_browser_plays_on_through_a_rolling_restart(visit, tmp_path, postgres, redis):
    flags, database = (
        ("--redis", redis.url, "--trusted-proxy", "127.0.0.1"),
        postgres.new_database(),
    )
    with (
        Server(tmp_path / "a", *flags, database=database) as first,
        Server(tmp_path / "b", *flags, database=database) as second,
        nginx(tmp_path, [first, second]) as site,
    ):
        me = visit(site=site, ignore_https_errors=True)
        me.start_against_the_bot()
        assert [cookie["secure"] for cookie in me.context.cookies()] == [True]
        assert me.page.request.get("/metrics").status == 404
        for node, cards in ((first, 11), (second, 10)):
            node.process.terminate()
            node.process.wait(20)
            me.play(me.view["legal"][0])
            expect(me.cards).to_have_count(cards)
            expect(me.page.locator("#offline")).to_be_hidden()
            node.start()
