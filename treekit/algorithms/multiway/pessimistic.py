"""C4.5's pruning, which judges a subtree by a pessimistic estimate of its errors."""

import math
from functools import lru_cache
from statistics import NormalDist

from treekit.algorithms.multiway.nodes import Node, Training
from treekit.algorithms.multiway.tally import first_best
from treekit.columns.parameters import check_number
from treekit.tree.table import Stop

SMALL = 1e-6  # C4.5 treats weights and scores that are this close as equal
SLACK = 0.1  # a simpler tree wins even with this many more estimated errors


def pessimistic_errors(n: float, errors: float, confidence: float = 0.25) -> float:
    """The errors that C4.5 expects from a leaf: n times an upper limit on its error rate.

    Parameters
    ----------
    n, errors
        The weight of the leaf's training rows, and of those that it gets wrong.
    confidence
        The limit is the error rate at which so few errors would be seen with this chance.
        It is exact with no errors, and Wilson's approximation from one error up.

    Examples
    --------
    >>> round(pessimistic_errors(6, 0), 2), round(pessimistic_errors(16, 1), 2)
    (1.24, 2.48)
    """
    check_number("n", n, 0)
    check_number("errors", errors, 0, n)
    check_number("confidence", confidence, 0, 0.5, above=True)
    return float(_estimate(n, errors, confidence)) if n else 0.0


@lru_cache(maxsize=4096)
def _estimate(n: float, errors: float, confidence: float) -> float:
    if errors < 1:
        with_none = n * (1 - confidence ** (1 / n))
        return with_none + errors * (_estimate(n, 1, confidence) - with_none)
    if errors + 0.5 >= n:
        return float(max(n, errors))
    f, z = (errors + 0.5) / n, -NormalDist().inv_cdf(confidence)
    spread = z * math.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))
    return n * (f + z**2 / (2 * n) + spread) / (1 + z**2 / n)


def collapse(root: Node) -> None:
    """Undo every subtree that makes no fewer training errors than a leaf would."""
    errors: dict[Node, float] = {}
    for node in reversed(root.subtree()):
        below = [errors[child] for child in node.children.values()]
        errors[node] = sum(below) if below else node.errors
        if below and errors[node] >= node.errors - 0.001:
            node.make_leaf(Stop.MIN_GAIN)


def prune(data: Training, root: Node, confidence: float) -> None:
    """From the bottom up, replace a subtree by a leaf or by its largest branch if that pays."""
    waiting = root.subtree()  # popping from the end visits children before their parent
    while waiting:
        node = waiting.pop()
        if not node.children:
            continue
        raised = raise_branch(data, node)
        as_leaf = _estimate(node.weight, node.errors, confidence)
        as_it_is, as_raised = subtree_errors(node, confidence), subtree_errors(raised, confidence)
        if as_leaf < min(as_it_is, as_raised) + SLACK + SMALL:
            node.make_leaf(Stop.PRUNED)
        elif as_raised < as_it_is + SLACK + SMALL:
            node.question, node.children = raised.question, raised.children
            for below in node.subtree():  # they hold more rows now, so judge them again
                waiting.append(below)
                if not below.children:
                    below.make_leaf(Stop.PURE if below.errors == 0 else Stop.PRUNED)


def subtree_errors(top: Node, confidence: float) -> float:
    """The estimated errors of all the leaves below a node."""
    leaves = (node for node in top.subtree() if not node.children)
    return sum(_estimate(leaf.weight, leaf.errors, confidence) for leaf in leaves)


def raise_branch(data: Training, node: Node) -> Node:
    """A copy of the node's largest branch (the last, in a tie) that holds all the node's rows."""
    branches = list(node.children.values())[::-1]
    largest = branches[first_best([branch.weight for branch in branches], SMALL)]
    raised = data.node(node.rows, node.weights)
    pairs: list[tuple[Node, Node | None]] = [(raised, largest)]
    for copy, original in pairs:
        if original is None or original.question is None:  # an empty branch, or another leaf
            continue
        if len(copy.rows) == len(original.rows) and (copy.weights == original.weights).all():
            copy.question, copy.children = original.question, original.children  # nothing is new
        else:
            copy.split(data, original.question)
            pairs.extend((child, original.children.get(b)) for b, child in copy.children.items())
    return raised
