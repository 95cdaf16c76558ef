"""Settings of the interpreter for the project's own processes. The library changes none."""

import atexit
import gc
import os
import sys
from importlib import import_module


def tune_for_starting() -> None:
    """Call it before the heavy imports."""
    # Nothing here multiplies large matrices, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting makes many objects and little garbage, and ending needs no collection at all.
    gc.set_threshold(100_000)
    atexit.register(_skip_last_collection)


def _skip_last_collection() -> None:
    if "torch" not in sys.modules:  # its extensions would report every object as leaked
        gc.freeze()


def load_numba_lightly() -> None:
    """Keep Numba from loading SciPy's linear algebra, which it does only to see that it is there.
    That saves 15 MB and 0.1 s."""
    probed = "scipy.linalg.cython_blas"
    if probed not in sys.modules:
        sys.modules[probed] = None  # type: ignore[assignment]
        import_module("numba.np.arraymath")
        del sys.modules[probed]


def tune_for_serving() -> None:
    gc.collect()
    gc.freeze()  # or each full collection would walk every module that was loaded
    gc.set_threshold(5_000)
    # A short request waits for a long one this long, each time that a compiled loop returns.
    sys.setswitchinterval(0.000_5)
