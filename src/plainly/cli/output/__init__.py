"""The ways to show findings."""
