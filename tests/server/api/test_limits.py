"""No client can choose how long the others wait, or how much the server holds."""

import json
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.samples import ARTICLE
from tests.servers import KLJUC, serving, wait_for

from kljuc.documents import json_shape
from kljuc.errors import InvalidInputError
from kljuc.keyphrases import list_cache
from kljuc.keyphrases.options import LARGEST_LIST, Options
from kljuc.server.api.jobs import TrainRequest
from kljuc.server.params import EvaluateParams
from kljuc.support.background import Background

JSON = {"content-type": "application/json"}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    limits = {"max_open_requests": 8, "stall_seconds": 2}
    with serving("--no-worker", data_dir=tmp_path_factory.mktemp("data"), **limits) as client:
        yield client


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Options, {"vocabulary": [{"term": "a", "synonyms": [0] * 900}] * 900}),
        (Options, {"exclude": [0] * 900}),
        (TrainRequest, {"documents": [{"text": "", "annotations": [[None] * 900] * 900}] * 9}),
        (EvaluateParams, {"corpus": "", "predictions": [{"id": 1, "keyphrases": [0] * 900}] * 900}),
        (EvaluateParams, {"corpus": "", "sweep": {"n": [0] * 900, "t2": [7] * 900}}),
    ],
)
def test_checking_a_list_ends_at_its_first_fault(kind, fields):
    with pytest.raises(ValueError, match=r"^[1-4] validation error"):
        kind.model_validate(fields)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("[" + "[]," * 700_000 + "0]", "1,200,000 values"),
        (json.dumps(dict.fromkeys(range(5_000))), "1,000 fields"),
        ("[" * 20_000 + "]" * 20_000, "50 levels"),
        ("1" * 30_000, "100 digits"),
    ],
    ids=range(4),
)
def test_json_that_is_large_as_objects_is_refused(client, value, cause):
    reply = client.post("/extract", content=f'{{"text": {value}}}', headers=JSON)
    assert (reply.status_code, cause in reply.json()["detail"]) == (413, True)
    assert client.post("/extract", json={"text": f'\\"{value[:50_000]}'}).status_code == 200


def test_a_web_page_of_countless_tags_is_refused(client):
    reply = client.post("/extract/file", files={"file": ("a.html", b"<p>a</p>" * 200_000)})
    assert (reply.status_code, "200,000 tags" in reply.json()["detail"]) == (413, True)


VALUES = st.recursive(
    st.none() | st.text('"\\[{,:9a'),
    lambda inner: st.lists(inner) | st.dictionaries(st.text('":'), inner),
)


def depth(value):
    inner = value.values() if isinstance(value, dict) else value
    return 1 + max(map(depth, inner), default=0) if isinstance(value, dict | list) else 0


@given(VALUES)
def test_what_is_in_a_string_is_no_part_of_the_shape(value):
    room = json_shape.DEEPEST - depth(value)
    json_shape.check_json_shape(("[" * room + json.dumps(value)).encode(), "")
    with pytest.raises(InvalidInputError, match="levels"):
        json_shape.check_json_shape(("[" * (room + 1) + json.dumps(value)).encode(), "")


@pytest.mark.parametrize("length", [100, 100_000])
def test_stalled_bodies_lose_their_places(client, length):
    head = b"POST /extract HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
    with ExitStack() as sockets:
        address = "127.0.0.1", client.base_url.port
        stalled = [sockets.enter_context(socket.create_connection(address, 20)) for _ in range(8)]
        for one in stalled:
            one.sendall(head + b"Content-Length: %d\r\n\r\n{" % length)
            assert one.recv(100).startswith(b"HTTP/1.1 100")  # so it now holds a place
        assert client.get("/models").status_code == 429
        assert {one.recv(12) for one in stalled} == {b"HTTP/1.1 408"}
        wait_for(lambda: client.get("/models").status_code == 200, 1)


def test_large_requests_take_turns_and_get_the_same_answers(client):
    short = client.post("/extract", json={"text": ARTICLE}).json()
    padded = json.dumps({"text": ARTICLE}).encode() + b" " * 3_000_000
    with ThreadPoolExecutor(6) as threads:
        bodies = [padded, iter([padded[:9], padded[9:]])] + [padded] * 4
        replies = threads.map(
            lambda body: client.post("/extract", content=body, headers=JSON), bodies
        )
        assert [reply.json() for reply in replies] == [short] * 6


def test_indexed_lists_are_bounded_by_their_size():
    built = []
    lists = [(f"{number}".ljust(290),) * (LARGEST_LIST // 900) for number in range(4)]
    for listed in (*lists[:3], tuple(list(lists[0])), lists[3], lists[0], lists[1]):  # noqa: C414
        list_cache.indexed(built.append, listed)
    assert [int(listed[0]) for listed in built] == [0, 1, 2, 3, 1]
    with pytest.raises(ValueError, match="8,000,000 characters"):
        Options(vocabulary=sum(lists, ()))


def test_corrections_keep_their_versions_and_authors_up_to_a_limit():
    create = [*KLJUC, "keys", "create", "--scope"]
    one, other, admin = (
        {"authorization": f"Bearer {subprocess.check_output([*create, scope], text=True).strip()}"}
        for scope in ("extract", "extract", "admin")
    )
    listed = subprocess.check_output([*KLJUC, "keys", "list"], text=True)
    _, other_id, one_id = (line.split()[0] for line in listed.splitlines())
    with serving("--no-worker", max_feedback_bytes=2_000) as client:

        def save(key, tag, text=ARTICLE):
            return client.post("/feedback", json={"text": text, "keyphrases": [tag]}, headers=key)

        name = save(one, "gorivo").json()["id"]
        assert [save(other, tag).status_code for tag in "aabcd"] == [201] * 4 + [507]
        stored = client.get(f"/feedback/{name}", headers=admin).json()
        assert [(own["author"], *own["keyphrases"]) for own in (stored, *stored["earlier"])] == [
            *((other_id, tag) for tag in "cba"),
            (one_id, "gorivo"),
        ]
        assert save(one, "a", "a" * 200_001).status_code == 413
        client.delete(f"/feedback/{name}", headers=admin).raise_for_status()
        assert save(other, "d").status_code == 201


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_task_outlives_any_error_and_one_that_dies_is_reported():
    background, errors, may_go = Background(), [SystemExit, None, KeyError], threading.Semaphore(0)

    def work():
        may_go.acquire()
        if error := errors.pop():
            raise error

    with background.repeating("a task", work, 0):
        for troubles in (["a task: KeyError"], [], ["a task: it has stopped"]):
            may_go.release()
            wait_for(lambda troubles=troubles: background.troubles == troubles, 5)
