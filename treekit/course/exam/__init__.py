"""Pencil-and-paper exams. Every paper asks the same kinds of question, with its own numbers.

``question`` says what a kind is, and ``core``, ``family`` and ``today`` hold the kinds.
``papers`` deals them out, ``printing`` turns them into pages, and ``command`` writes the files.
"""
