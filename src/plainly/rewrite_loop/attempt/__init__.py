"""One attempt on the open passages: ask a writer, check its answers, have them reviewed, and commit them."""
