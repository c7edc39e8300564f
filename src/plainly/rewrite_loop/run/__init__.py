"""The run over many files, with its limits and its previews."""
