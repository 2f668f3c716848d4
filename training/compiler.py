"""Training's kernels aren't cached: they call the bots' kernels, and would miss edits to those."""

from undercut.bots.kernels.compiler import F, kernel


def uncached_kernel(function: F) -> F:
    return kernel(function, cache=False)
