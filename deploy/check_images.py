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
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import httpx
from tests.samples import ARTICLE, archive
from tests.servers import Postgres, listening, result_of, running, upload, wait_for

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
        # Without its volume, the cache is the image's own, of which Docker would make a copy.
        for volume in (one for one in service.get("volumes", ()) if one["source"] != "cache"):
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


@contextmanager
def started(stack, *names):
    """A client with no key."""
    with ExitStack() as services:
        for name in names:
            services.enter_context(running(stack.command(name)))
            with suppress(KeyError):  # a worker has no health check
                stack.wait_until_healthy(name)
        yield services.enter_context(
            httpx.Client(base_url="http://127.0.0.1:8000", trust_env=False)
        )
    wait_for(lambda: not listening(8000))


def state(client):
    pages = (client.get(f"/{name}") for name in ("corpora", "models", "aliases", "evaluations"))
    reply = client.post("/extract", json={"text": ARTICLE})
    return [one.raise_for_status().json() for one in (*pages, reply)]


def back_up_and_restore(stack, postgres, password):
    """The commands of docs/deployment.md, with everything deleted between the two halves."""
    run = partial(subprocess.check_output, env=os.environ | {"PGPASSWORD": password})
    server = ["--host", "127.0.0.1", "--port", str(postgres.port), "--username", "kljuc"]
    dump = run(["pg_dump", *server, "--format", "custom", "kljuc"])
    models = run(stack.command("api", "tar", "--create", "--directory", "/data", "models"))
    run(["dropdb", *server, "--force", "kljuc"])
    run(["createdb", *server, "kljuc"])
    shutil.rmtree(stack.folder / "data")
    run(["pg_restore", *server, "--dbname", "kljuc"], input=dump)
    run(stack.command("api", "tar", "--extract", "--directory", "/data"), input=models)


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
        postgres.run("CREATE DATABASE kljuc", f"ALTER ROLE kljuc PASSWORD '{password}'")
        (cluster / "data" / "pg_hba.conf").write_text("host all all 127.0.0.1/32 scram-sha-256\n")
        postgres.control("reload")
        key = {
            "authorization": f"Bearer {output(*stack.command('api', 'kljuc', 'keys', 'create'))}"
        }

        with started(stack, "apertium", "api", "worker", "worker") as client:
            client.headers.update(key)
            assert client.post("/extract", json={"text": ARTICLE}).json()["tagger"] == "apertium"
            corpus = upload(client, archive(40, tagged=True)).json()["id"]
            print(result_of(client, "/evaluations", corpus=corpus)["summary"]["lenient"])
            print(result_of(client, "/train", corpus=corpus, engine="variational", alias="default"))
            before = state(client)
        back_up_and_restore(stack, postgres, password)
        with started(stack, "apertium", "api") as client:
            client.headers.update(key)
            assert state(client) == before
        print("The images extract, train and evaluate, and a backup restores them.")


if __name__ == "__main__":
    main(*sys.argv[1:])
