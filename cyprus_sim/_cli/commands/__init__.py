"""One module for each command, listed in `app.py`.

A command is a function that returns the text for standard output. It reaches the library through the lazy
`cyprus_sim`, or imports it inside its body, so that `--help` stays quick. Its module may have a dict
`REFUSED_FLAGS`, with a message for each flag that users will try and that it does not take.
"""
