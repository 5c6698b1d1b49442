"""One module for each command, listed in `app.py`.

A command is a function that returns the text for standard output. It imports the library inside its body,
so that `--help` stays quick. Its module may define `REFUSED_FLAGS`, with a message for each flag that users
are likely to try and that it does not take.
"""
