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
