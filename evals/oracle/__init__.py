"""How right the findings are, and how a change to the rules moves them."""
