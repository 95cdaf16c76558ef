"""Build both images with buildah, and run them as docker-compose.yml says, with no Docker engine.

    python -m deploy.check_images BASE_IMAGE [BUILDAH BUILD OPTION...]

It needs root, buildah, docker-compose and Debian's PostgreSQL. A base image can be made with
`debootstrap bookworm ROOT`, `buildah from scratch`, `buildah add` and `buildah commit`.
Its `python3` must be 3.14 or later.

The containers share the machine's network, so the services' names and addresses become loopback
ones. Not run: Compose's networks, volumes, start order and restarts, and the postgres image.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psycopg
from tests.samples import ARTICLE, archive
from tests.servers import Postgres, result_of, running, upload, wait_for

os.environ.update(STORAGE_DRIVER="vfs", BUILDAH_ISOLATION="chroot")


def output(*command):
    return subprocess.check_output(command, text=True).strip()


class Stack:
    def __init__(self, folder, postgres):
        self.services = json.loads(output("docker-compose", "config", "--format", "json"))[
            "services"
        ]
        self.folder, self.containers = folder, {}
        self.local = {"@postgres/": f"@127.0.0.1:{postgres.port}/", "//apertium:": "//127.0.0.1:"}
        self.local["0.0.0.0"] = "127.0.0.1"

    def build(self, cleanup, base, options):
        for context in {
            own["build"]["context"] for own in self.services.values() if "build" in own
        }:
            image = f"kljuc-check-{len(self.containers)}"
            build = ["buildah", "build", "--build-arg", f"BASE={base}", "-t", image, *options]
            subprocess.run([*build, context], check=True)
            cleanup.callback(output, "buildah", "rmi", image)
            self.containers[context] = output("buildah", "from", image)
            cleanup.callback(output, "buildah", "rm", self.containers[context])

    def command(self, name, *given):
        service = self.services[name]
        container = self.containers[service["build"]["context"]]
        image = json.loads(output("buildah", "inspect", container))["OCIv1"]["config"]
        assert image["User"] != "root"
        words = [
            "buildah",
            "run",
            *(f"--env={k}={v}" for k, v in service.get("environment", {}).items()),
        ]
        for volume in service.get("volumes", ()):
            (source := self.folder / volume["source"]).mkdir(exist_ok=True)
            os.chown(source, 10001, 10001)
            words.append(
                f"--volume={source}:{volume['target']}:{'ro' if volume.get('read_only') else 'rw'}"
            )
        words += [container, "--", *(given or service.get("command") or image["Cmd"])]
        for inside, here in self.local.items():
            words = [word.replace(inside, here) for word in words]
        return words

    def wait_until_healthy(self, name):
        test = self.command(name, *self.services[name]["healthcheck"]["test"][1:])
        wait_for(lambda: subprocess.run(test, capture_output=True).returncode == 0, 300)


def main(base, *options):
    with ExitStack() as cleanup:
        folder, cluster = (Path(cleanup.enter_context(tempfile.TemporaryDirectory())) for _ in "ab")
        postgres = Postgres(cluster)
        stack = Stack(folder, postgres)
        stack.build(cleanup, base, options)
        output(*stack.command("password"))
        postgres.control("start")
        cleanup.callback(postgres.control, "stop", "-m", "immediate")
        password = (folder / "secrets" / "password").read_text().strip()
        with psycopg.connect(
            f"postgresql://kljuc@127.0.0.1:{postgres.port}/postgres", autocommit=True
        ) as sql:
            sql.execute("CREATE DATABASE kljuc")
            sql.execute(f"ALTER ROLE kljuc PASSWORD '{password}'")
        (cluster / "data" / "pg_hba.conf").write_text("host all all 127.0.0.1/32 scram-sha-256\n")
        postgres.control("reload")

        for name in ("apertium", "api", "worker", "worker"):
            cleanup.enter_context(running(stack.command(name)))
            with suppress(KeyError):  # a worker has no health check
                stack.wait_until_healthy(name)
        key = output(*stack.command("api", "kljuc", "keys", "create"))
        headers = {"authorization": f"Bearer {key}"}
        with httpx.Client(
            base_url="http://127.0.0.1:8000", headers=headers, trust_env=False
        ) as client:
            assert client.post("/extract", json={"text": ARTICLE}).json()["tagger"] == "apertium"
            corpus = upload(client, archive(40, tagged=True)).json()["id"]
            print(result_of(client, "/train", corpus=corpus)["model"])
            print(result_of(client, "/evaluations", corpus=corpus)["summary"]["lenient"])
        print("The images extract, train and evaluate.")


if __name__ == "__main__":
    main(*sys.argv[1:])
