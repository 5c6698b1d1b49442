"""One module for each table. Its docstring is the title, and `measure(bench)` gives the Markdown."""
