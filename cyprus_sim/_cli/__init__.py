"""The `cyprus` command: arguments in, tables out. Heavy imports wait until a command runs."""
