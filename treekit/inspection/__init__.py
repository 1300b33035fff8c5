"""Layer 2: every guess about a file, behind ``read_table`` and ``features_and_target``.

These need the whole table in the file's order, so ``fit`` cannot make them: it may be given only a
fold. A value is changed only where it has one reading, and the user is told.
"""
