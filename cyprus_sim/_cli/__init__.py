"""The `cyprus` command: arguments in, tables out, and no logic of its own."""
