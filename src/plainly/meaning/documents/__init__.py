"""The comparison of two versions of a whole document."""
