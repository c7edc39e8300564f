"""The meaning guard: checks that a rewrite still says what its source said. It reduces risk and proves nothing."""

from plainly.rewrite_loop.guard.breach import Breach, Comparison
from plainly.rewrite_loop.guard.comparison import compare

__all__ = ["Breach", "Comparison", "compare"]
