"""Where an installation is made, and what it needs."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from tests.samples import ARTICLE
from tests.servers import KLJUC, environment, serving

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def run(*arguments, stdin="", **settings):
    options = {"env": environment(**settings), "capture_output": True, "text": True}
    return subprocess.run([*KLJUC, *arguments], input=stdin, check=False, **options)


@pytest.mark.parametrize("name", ["a%20b", "q?x", "č #1"])
def test_a_new_installation_says_where_it_is_and_is_there(tmp_path, name):
    folder = tmp_path / "disk" / name
    assert "KLJUC_DATA_DIR: the folder" in run("models", data_dir=folder).stderr
    folder.parent.mkdir()
    first, second = (run("models", data_dir=folder).stderr for _ in range(2))
    assert (first.partition(" with no keys, in ")[2], second) == (f"{folder}/kljuc.sqlite\n", "")
    assert (folder / "kljuc.sqlite").is_file()
    assert list(folder.parent.iterdir()) == [folder]


def test_a_database_with_no_encoding_keeps_croatian(postgres):
    url = postgres.new_database("ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
    with serving("--no-worker", database_url=url) as client:
        file = {"file": ("članci.jsonl", b'{"text": "more"}')}
        assert client.post("/corpora", files=file).json()["name"] == "članci.jsonl"


def test_reading_a_web_page_prints_nothing_else():
    assert run("extract", "-", stdin=f"<html><body><p>{ARTICLE}</p></body></html>").stderr == ""


def test_no_lower_bound_is_below_what_is_tested():
    for requirement in map(Requirement, PROJECT["dependencies"]):
        (bound,) = (Version(one.version) for one in requirement.specifier)
        assert Version(version(requirement.name)).release[: len(bound.release)] == bound.release
        assert len(bound.release) > 1
    python = (ROOT / ".python-version").read_text().strip()
    assert PROJECT["requires-python"] == f">={python}"
    assert f"Python {python} or later" in (ROOT / "README.md").read_text()


def test_every_library_that_is_imported_is_declared():
    listed = [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()]
    declared = {canonicalize_name(Requirement(one).name) for own in listed for one in own}
    sources = (path for path in ROOT.glob("app/**/*.py") if "model_building" not in path.parts)
    imported = {
        re.split(r"\W", name)[0]
        for path in sources
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in ([node.module] if hasattr(node, "module") else [a.name for a in node.names])
    } - {"kljuc", *sys.stdlib_module_names}
    providers = packages_distributions()
    assert len(imported) > 25
    for name in imported:
        assert declared & set(map(canonicalize_name, providers.get(name, [name]))), name
