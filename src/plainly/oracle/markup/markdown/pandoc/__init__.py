"""What the Markdown of Pandoc, knitr, bookdown and Quarto adds to the common dialects."""
