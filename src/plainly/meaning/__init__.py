"""The meaning guard: checks that a rewrite still says what its source said. It reduces risk and proves nothing."""

from plainly.meaning.breach import Breach, Comparison
from plainly.meaning.comparison import compare, compare_texts
from plainly.meaning.version import Version

__all__ = ["Breach", "Comparison", "Version", "compare", "compare_texts"]
