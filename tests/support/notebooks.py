"""Small Jupyter notebooks."""

import json


def notebook(*cells):
    """Each cell is a pair of its type and its text. The ids are c0, c1 and so on."""
    listed = [
        {"id": f"c{number}", "cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True)}
        for number, (kind, text) in enumerate(cells)
    ]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1) + "\n"
