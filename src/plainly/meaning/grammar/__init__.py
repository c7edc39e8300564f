"""What the clauses say. A judge can clear a breach of these checks."""
