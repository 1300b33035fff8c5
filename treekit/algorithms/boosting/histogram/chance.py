"""How much of a category split's gain is more than luck.

With many categories, some have high gradients by chance, and sorting them finds a large gain in a
column of pure noise. The gain of giving every category its own leaf is the sum of G²/H over the
categories. Multiplied out, each G² has two kinds of term: a row times itself, and a row times
another row of the same category. The first kind is there for any column. The second kind averages 0
unless the rows of a category are really alike, so only that kind is evidence. A category with one
row has none.
"""

import numpy as np

FEW_CATEGORIES = 10  # a column with no more than these is not corrected
# A model searches thousands of nodes, so evidence counts only beyond this many standard deviations.
MARGIN = 2.0


def real_share(bins: np.ndarray, pairs: np.ndarray, padding: float) -> float:
    """The share of the gain to believe, from 0 to 1.

    ``bins`` and ``pairs`` have one entry for each of a node's rows. ``padding`` is added to each H.
    """
    total = pairs.sum()
    g = pairs.real - pairs.imag * (total.real / total.imag)  # what the node's own step leaves
    if not g.any():
        return 0.0
    g /= np.abs(g).max()  # the scales cancel, and the fourth powers below cannot overflow
    H = (np.bincount(bins, pairs.imag) + padding) / total.imag
    squares = g * g
    alone = np.bincount(bins, squares)
    gain = (np.bincount(bins, g) ** 2 / H).sum()
    evidence = gain - (alone / H).sum()
    # The variance of the evidence if each gradient were as likely to have the opposite sign.
    variance = 2 * ((alone**2 - np.bincount(bins, squares**2)) / H**2).sum()
    beyond_luck = evidence - MARGIN * np.sqrt(max(variance, 0))
    return float(beyond_luck / gain) if beyond_luck > 1e-9 * gain else 0.0
