"""Layer 2: every guess about how a file was read, behind ``features_and_target``.

These checks need the whole table in the file's order, so ``fit`` cannot make them: it may be given
only a fold. They change no value, because a wrong guess would be a silently wrong model.
"""
