"""Exams, homework and practice. Every paper asks the same kinds of question, with its own numbers.

``core``, ``family``, ``today`` and ``understanding.toml`` hold the kinds, built with ``question``
and ``working``. ``papers`` deals them out, ``printing`` makes pages, ``practice`` makes questions
that a machine can mark, ``moodle`` exports those, and ``command`` writes the files.
"""
