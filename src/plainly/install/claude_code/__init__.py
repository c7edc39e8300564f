"""Claude Code: a plugin with command hooks, and a hooks module for the reply hold and `/plainly`."""
