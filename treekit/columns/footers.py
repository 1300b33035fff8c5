"""Signs in a target that a row of totals or a footnote is among the training rows.

Each compares one row with the others, so a refusal could strike one fold alone. They warn instead.
Neither needs the rows in the file's order.
"""

import re
import warnings

import numpy as np

from treekit.columns.refusal import FEW

FOOTER = re.compile(
    r"\s*((grand )?totals?|sum|average|mean|合计|总计|平均值?)[:\s]*|\s*(source|note)s?:.*", re.I
)
ADVICE = "If so, drop that row. features_and_target checks a whole file for such rows."


def warn_of_total(target: np.ndarray) -> None:
    """Warn of a number that dwarfs each of the others, and is as large as all of them together.

    With the squared error, that one row can ruin the predictions for the rest.
    """
    sizes = np.abs(target)
    row = int(sizes.argmax())
    others = np.delete(sizes, row)
    least = 0.99 * others.sum()  # a total may have been rounded
    if np.count_nonzero(others) >= FEW and sizes[row] >= max(least, FEW / 2 * others.max()):
        warnings.warn(
            f"y holds {target[row]:,.10g} at position {row}, as much as all its other values "
            f"together. That one row can ruin the model. Is it a row of totals? {ADVICE}",
            stacklevel=4,
        )


def warn_of_footer(classes: np.ndarray, codes: np.ndarray) -> None:
    """Warn of a class such as 'Total' that only one row has."""
    if len(codes) > FEW:
        for label in classes[np.bincount(codes) == 1].tolist():
            if FOOTER.fullmatch(label):
                warnings.warn(
                    f"Only one row has the label {label!r}, and it will count as a class. "
                    f"Is it a row of totals or a footnote? {ADVICE}",
                    stacklevel=5,
                )
