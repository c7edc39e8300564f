"""What the rewrite eval and the gates eval share: texts from several arms, their facts, and the report on them."""
