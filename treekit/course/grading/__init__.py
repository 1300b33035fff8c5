"""``treekit grade``: find the students' notebooks, and have nbgrader mark each one alone."""
