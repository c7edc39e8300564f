"""One thin adapter for each host. An adapter only translates: the gates make each decision."""
