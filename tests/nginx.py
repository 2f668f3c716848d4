"""deploy/nginx.conf, with only its ports and paths changed."""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.server import wait_until
from tests.services import free_port, is_listening

CONFIG = Path(__file__).parents[1] / "deploy/nginx.conf"


@contextmanager
def nginx(folder, nodes):
    port, config = free_port(), CONFIG.read_text()
    config = config.replace("listen 443", f"listen 127.0.0.1:{port}")
    for path in ("/etc/ssl/undercut/", "/var/log/nginx/", "/run/"):
        config = config.replace(path, f"{folder}/")
    for number, node in enumerate(nodes, 8001):
        config = config.replace(f":{number} ", f":{node.port} ")
    scratch = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(config.replace("\nhttp {", "\nhttp {" + scratch))
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    certify += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    alone = "daemon off; master_process off;"
    command = ["nginx", "-e", "stderr", "-g", alone, "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield SimpleNamespace(url=f"https://127.0.0.1:{port}", port=port)
        finally:
            process.kill()
