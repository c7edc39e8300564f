"""What the rewrite eval and the gates eval share: texts from several arms, and the report on them."""
