"""One module for each command. `plainly.cli.main` lists them."""
