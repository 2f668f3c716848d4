"""Compiles kernels, and caches them where that is possible."""

import os
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numpy.typing import NDArray

from undercut import rules

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
F = TypeVar("F", bound=Callable[..., Any])


def _cache_folder() -> str | None:
    """Named for all the source that can be compiled in. None if it can't be written.

    Numba watches only a kernel's own file, so it misses an edit to a callee or to a constant of
    the rules. For the same reason, it must never fall back on a folder of its own choosing.
    """
    packages = (Path(__file__).parent, Path(rules.__file__).parent)
    source = b"".join(file.read_bytes() for each in packages for file in sorted(each.glob("*.py")))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("undercut")
    folder = Path(root, f"kernels-{sha256(source).hexdigest()[:12]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


_CACHE = _cache_folder()
_compile: Any = partial(numba.njit, fastmath=True, nogil=True, error_model="numpy")


def kernel(function: F, cache: bool = True) -> F:
    if not (cache and _CACHE):
        return cast(F, _compile(function))
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, _CACHE
    try:
        return cast(F, _compile(function, cache=True))
    except RuntimeError:
        # Numba found nowhere to write after all, so every start compiles afresh.
        return cast(F, _compile(function))
    finally:
        config.CACHE_DIR = usual
