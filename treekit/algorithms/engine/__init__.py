"""Grows the plain loop's tree many nodes at a time.

Read the modules in this order:

==============  =========================================================================
``ranks``       replaces each column by its ranks, once
``batch``       the trees that grow together: one index, and a begin/end slice per node
``grow``        level-wise and leaf-wise growth
``split``       the unit of work: find and make the best split of each of these slices
``block``       gathers the rows of some nodes, few enough to stay in the processor's cache
``scores``      scores cuts from the sums on their two sides
``sorting``     finds those sums by sorting (lesson 03)
``histogram``   finds them by counting, for columns with few values
``random_cuts`` finds them for one random cut per feature (lesson 07)
``categories``  puts a node's categories in an order that can be cut
``partition``   moves the rows to the children
``assemble``    deals the finished nodes out to Tree tables
==============  =========================================================================

Array shapes use ``nodes``, ``rows`` (of all those nodes, end to end) and ``slots`` (a node's first
candidate feature, its second, and so on).
"""

from treekit.algorithms.engine.batch import Settings
from treekit.algorithms.engine.criteria import criterion_names
from treekit.algorithms.engine.grow import draw_seeds, grow_tree, grow_trees
from treekit.algorithms.engine.ranks import RankedTable

__all__ = ("RankedTable", "Settings", "criterion_names", "draw_seeds", "grow_tree", "grow_trees")
