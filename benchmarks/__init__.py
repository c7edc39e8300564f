"""Measures speed and memory. Each benchmark runs whole processes, and reports ratios from one run."""
