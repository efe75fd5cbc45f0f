"""The command line. Each command's module has `configure(parser)` and `run(arguments)`."""
