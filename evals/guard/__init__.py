"""The guard eval: broken rewrites caught, and faithful ones refused."""
