"""The command line. Each command's module has `configure(parser)` and `run(arguments)`."""

import gc

# Modules and events are many small objects, and few are garbage. This comes before any of them.
gc.set_threshold(100_000)
