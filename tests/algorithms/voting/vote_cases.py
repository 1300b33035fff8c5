"""Small random vote matrices, full of ties, for the tests of margins and voting rules."""

import numpy as np
from hypothesis import strategies as st


@st.composite
def vote_cases(draw):
    """Votes (voters, rows), true labels and a mask with at least one vote that counts."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    shape = draw(st.integers(1, 7)), draw(st.integers(1, 9))
    classes = np.array(draw(st.sampled_from([["x"], [True, False], [7, -1, 3], list("dacb")])))
    y = rng.choice(classes, shape[1])
    votes = np.where(rng.random(shape) < 0.5, y, rng.choice(classes, shape))
    mask = rng.random(shape) < draw(st.sampled_from([0.4, 1]))
    mask[-1, -1] = True
    return votes, y, mask


def most_common(labels):
    labels = list(labels)
    return max(sorted(set(labels)), key=labels.count)
