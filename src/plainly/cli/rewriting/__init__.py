"""What `fix` and `rewrite` show, ask and write."""
