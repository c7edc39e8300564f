"""What puts plainly into a host or into git, checks it there, and takes it out again."""
