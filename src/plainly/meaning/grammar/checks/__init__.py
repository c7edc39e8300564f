"""Each module compares one property of the aligned clauses."""
