"""The referee, the attempts, named sessions, the writers, and the runs over many files."""
