"""Makes hooks fast: a thin client, and a resident process that keeps the language model in memory.

The process is only a cache. If it is absent, stale or stuck, the client runs the same function itself.
"""
