"""The referee, the meaning guard, named sessions and the writers."""
