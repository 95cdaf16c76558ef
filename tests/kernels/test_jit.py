import os
import subprocess
import sys

import numpy as np
import pytest

from kljuc.kernels.hashing import slice_key

KERNEL = """
from kljuc.kernels.jit import kernel
{statement}

@kernel
def read():
    return {name}[0]
"""
CONSTANTS = """
import numpy as np
TABLE = np.loadtxt(__file__.replace("constants.py", "data.txt"), ndmin=1) * {factor}
"""


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("from sample.constants import (\n    TABLE,\n)", "TABLE"),
        ("from sample import constants", "constants.TABLE"),
        ("import sample.constants as other", "other.TABLE"),
    ],
)
def test_a_cached_kernel_follows_the_code_and_data_that_it_imports(tmp_path, statement, name):
    package = tmp_path / "sample"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "loop.py").write_text(KERNEL.format(statement=statement, name=name))

    def result(datum, factor):
        (package / "data.txt").write_text(str(datum))
        (package / "constants.py").write_text(CONSTANTS.format(factor=factor))
        command = [sys.executable, "-B", "-c", "from sample.loop import read; print(read())"]
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
        return float(subprocess.check_output(command, cwd=tmp_path, env=environment))

    assert [result(1, 1), result(2, 1), result(2, 3)] == [1, 2, 6]
    assert list(tmp_path.glob("kljuc/*/*/*.nbc"))


@pytest.mark.skipif(not os.environ.get("NUMBA_BOUNDSCHECK"), reason="`make test-bounds` runs it")
def test_the_run_with_bounds_checks_has_them():
    with pytest.raises(IndexError):
        slice_key(np.zeros(2, np.int64), 0, 3)


@pytest.fixture
def loop(tmp_path):
    """Runs a kernel in a new process, and says whether it came from the cache."""
    (tmp_path / "loop.py").write_text(KERNEL.format(statement="", name="(7,)"))
    (tmp_path / "temporary").mkdir()
    code = "from loop import read; assert read() == 7; print(len(read.stats.cache_hits))"
    folders = {"XDG_CACHE_HOME": str(tmp_path), "TMPDIR": str(tmp_path / "temporary")}
    # Root could write anywhere.
    plain = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    command = [*plain, sys.executable, "-B", "-c", code]
    return lambda: int(subprocess.check_output(command, cwd=tmp_path, env=os.environ | folders))


@pytest.mark.parametrize(("suffix", "size"), [("nbi", 0), ("nbi", 40), ("nbc", 0), ("nbc", 900)])
def test_a_cache_that_is_cut_short_heals(loop, tmp_path, suffix, size):
    loop()
    (path,) = tmp_path.glob(f"kljuc/*/*/*.{suffix}")
    os.truncate(path, size)
    assert [loop(), loop()] == [0, 1]


def test_a_read_only_cache_is_used_and_the_source_tree_is_not(loop, tmp_path):
    loop()
    subprocess.run(["chmod", "-R", "a-w", tmp_path / "kljuc"], check=True)
    assert loop() == 1
    assert not (tmp_path / "__pycache__").exists()
