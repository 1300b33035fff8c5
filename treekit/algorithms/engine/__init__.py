"""Grows the plain loop's tree many nodes at a time.

Read the modules in this order:

===============  ========================================================================
``ranks``        replaces each column by its ranks, once
``batch``        the trees that grow together: one index, and a begin/end slice per node
``grow``         level-wise and leaf-wise growth
``split``        the unit of work: split each of these nodes, or say why it is a leaf
``search``       shares that work out into blocks, and picks a way to scan each
``block``        gathers the rows of some nodes, few enough to stay in the processor's cache
``criteria``     gini, entropy and squared error, from the sums on the two sides of a cut
``scores``       chooses among scored cuts, with missing values on either side
``sorting``      finds those sums by sorting (lesson 03)
``partition``    moves the rows to the children
``assemble``     deals the finished nodes out to Tree tables
===============  ========================================================================

That is enough to grow a tree on numbers. The other modules each serve one case:

===============  ========================================================================
``histogram``    finds the same cut by counting, for columns with few values
``sparse``       finds it sooner where most values are zero or missing
``uneven``       finds it where a few rows have nearly all the weight
``categories``   puts a node's categories in an order that can be cut
``draws``        the random numbers of a forest
``random_cuts``  tries one random cut per feature (lesson 07)
===============  ========================================================================

Array shapes use ``nodes``, ``rows`` (of all those nodes, end to end) and ``slots`` (a node's first
candidate feature, its second, and so on).
"""

from treekit.algorithms.engine.batch import Settings
from treekit.algorithms.engine.criteria import criterion_names
from treekit.algorithms.engine.grow import draw_seeds, grow_tree, grow_trees
from treekit.algorithms.engine.ranks import RankedTable

__all__ = ("RankedTable", "Settings", "criterion_names", "draw_seeds", "grow_tree", "grow_trees")
