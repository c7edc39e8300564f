"""The readers that the formats are built from. Each loads only when a text needs it."""
