"""Random numbers that depend only on a tree's seed and a node's place in that tree.

A generator hands out numbers in the order of the requests, so a tree would change with the trees
and nodes that happen to be searched beside it. Here each node has a *key*, a 64-bit number. The
root's key is the tree's seed. Scrambling a key together with a counter gives the node's random
numbers, and its children's keys. The scrambling is that of the SplitMix64 generator.
"""

import numpy as np

# Each use has counters of its own, from one of these upwards.
CHILDREN, FEATURES, FIRST_CUTS, SECOND_CUTS = (use << 32 for use in range(4))


def scramble(key: np.ndarray, use: int, counter: np.ndarray) -> np.ndarray:
    """64 random bits for each key and counter, which broadcast together."""
    bits = key + (counter.astype(np.uint64) + (use + 1)) * 0x9E3779B97F4A7C15  # wraps round
    bits ^= bits >> 30
    bits *= 0xBF58476D1CE4E5B9
    bits ^= bits >> 27
    bits *= 0x94D049BB133111EB
    bits ^= bits >> 31
    return bits


def below(limit: np.ndarray, key: np.ndarray, use: int, counter: np.ndarray) -> np.ndarray:
    """A random whole number from 0 to ``limit - 1`` for each key and counter. All broadcast."""
    fraction = (scramble(key, use, counter) >> 32).view(np.int64)  # in units of 2**-32
    return (fraction * limit >> 32).astype(np.intp, copy=False)


def child_keys(key: np.ndarray) -> np.ndarray:
    """The keys of the nodes' left children, followed by those of their right children."""
    return scramble(key, CHILDREN, np.arange(2)[:, None]).ravel()


def draw_features(key: np.ndarray, n_features: int, count: int) -> np.ndarray:
    """The first ``count`` features of each node's random order, shape (count, nodes).

    This is a Fisher-Yates shuffle: each slot in turn swaps with a random slot from itself onwards.
    """
    n_nodes, slot = len(key), np.arange(count)[:, None]
    others = (slot + below(n_features - slot, key, FEATURES, slot)) * n_nodes + np.arange(n_nodes)
    cells = np.arange(n_features, dtype=np.min_scalar_type(n_features)).repeat(n_nodes)
    drawn = np.empty((count, n_nodes), dtype=cells.dtype)
    for own, other, result in zip(cells.reshape(-1, n_nodes), others, drawn, strict=False):
        result[:] = cells[other]
        cells[other] = own
    return drawn
