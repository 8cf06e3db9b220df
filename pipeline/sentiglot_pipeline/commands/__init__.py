"""One module for each command, with `configure(parser)` and `run(arguments)`.

Heavy imports stay inside `run`, so that `--help` is quick.
"""
