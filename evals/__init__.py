"""Benchmarks that anyone can run again. Each runs as `python -m evals.NAME`."""
