"""Compiles kernels, and caches them where that is possible."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
F = TypeVar("F", bound=Callable[..., Any])


def _cache_folder() -> str:
    """Named for all the kernels' source, as Numba misses an edit to a callee in another file."""
    source = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("undercut")
    return str(Path(root, f"kernels-{sha256(source).hexdigest()[:12]}"))


_CACHE = _cache_folder()


def kernel(function: F, cache: bool = True) -> F:
    compiled = numba.njit(function, fastmath=True, nogil=True, error_model="numpy")
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, _CACHE
    try:
        if cache:
            compiled.enable_caching()
    except RuntimeError:
        pass  # Nowhere is writable, so every start compiles afresh.
    finally:
        config.CACHE_DIR = usual
    return cast(F, compiled)
