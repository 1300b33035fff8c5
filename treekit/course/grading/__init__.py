"""``treekit grade``: find whose notebook is whose, run each one alone, and report the marks."""
