"""Write linked nodes into the tree table, empty branches included."""

import numpy as np

from treekit.algorithms.multiway.nodes import Node, Question, Training
from treekit.tree.impurity import entropy_from_counts
from treekit.tree.slices import ranges
from treekit.tree.table import Stop, Tree

MOST_NODES = 1_000_000


def as_tree(data: Training, root: Node, divides_rows: bool) -> Tree:
    """Number the nodes breadth first, and fill in a table that starts as all empty branches."""
    nodes = root.subtree()
    questions = {node: node.question for node in nodes if node.question is not None}
    widths = {node: width_of(data, question) for node, question in questions.items()}
    n = 1 + sum(widths.values())
    if n > MOST_NODES:
        widest = data.columns[questions[max(widths, key=widths.__getitem__)].feature]
        raise ValueError(
            f"The tree would have {n:,} nodes, and the limit is {MOST_NODES:,}. Drop column "
            f"{widest.name!r}, merge its rare categories, or use TreeClassifier."
        )

    left, right, feature, gap_branch = np.full((4, n), -1)
    threshold, above = np.full((2, n), np.nan)
    number, routes = {root: 0}, [np.empty((0, 3), dtype=np.intp)]
    free = 1
    for node, question in questions.items():
        i = number[node]
        left[i], right[i] = free, free + widths[node] - 1
        number |= {child: free + branch for branch, child in node.children.items()}
        free += widths[node]
        feature[i], threshold[i] = question.feature, question.threshold
        gap_branch[i] = question.gap_branch
        if data.columns.is_category[question.feature]:
            codes = np.arange(len(data.columns[question.feature].categories))
            routes.append(np.column_stack([np.full_like(codes, i), codes, codes]))
        else:
            x = data.values[node.rows, question.feature]
            above[i] = x[x > question.threshold].min(initial=np.inf)

    size, stop = np.zeros(n, dtype=np.intp), np.full(n, Stop.EMPTY, dtype=np.int8)
    value = np.zeros((n, len(data.classes)))
    for node, i in number.items():
        size[i], stop[i], value[i] = len(node.rows), node.stop, node.counts

    tree = Tree(
        columns=data.columns,
        classes=data.classes,
        criterion="entropy",
        left=left,
        right=right,
        feature=feature,
        threshold=threshold,
        size=size,
        weight=value.sum(axis=1),
        impurity=entropy_from_counts(value),
        value=value,
        stop=stop,
        gap_branch=gap_branch,
        routes=np.concatenate(routes),
        above=above,
        divides_rows=divides_rows,
    )
    if size[tree.leaf].sum() == size[0]:  # no row was divided, so each is in one leaf
        add_index(tree, {i: node.rows for node, i in number.items() if not node.children})
    return tree


def width_of(data: Training, question: Question) -> int:
    """Two for a cut. Otherwise one for each category, and one more if missing values need it."""
    if not data.columns.is_category[question.feature]:
        return 2
    return len(data.columns[question.feature].categories) + (question.gap_branch >= 0)


def add_index(tree: Tree, rows_of_leaf: dict[int, np.ndarray]) -> None:
    """Lay the leaves' rows end to end, so that every node's rows are ``index[begin:end]``."""
    begin = np.zeros_like(tree.size)
    for node in np.flatnonzero(~tree.leaf):
        children = slice(tree.left[node], tree.right[node] + 1)
        begin[children] = begin[node] + tree.size[children].cumsum() - tree.size[children]
    leaves = list(rows_of_leaf)
    index = np.empty(tree.size[0], dtype=np.intp)
    index[ranges(begin[leaves], tree.size[leaves])] = np.concatenate(list(rows_of_leaf.values()))
    tree.begin, tree.end, tree.index = begin, begin + tree.size, index
