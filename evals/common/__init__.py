"""What the evals share: data files, intervals, a result store, tables and charts."""

from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
RESULTS = Path(__file__).parents[1] / "results"
