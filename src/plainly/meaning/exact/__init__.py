"""What must survive letter for letter. A breach of these checks is final."""
