"""Second readers of a rewrite. A judge can refuse it, or clear a breach of the grammar checks, and nothing else."""
