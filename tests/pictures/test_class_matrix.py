import numpy as np
from sklearn.metrics import confusion_matrix

import treekit as tk


def test_the_counts_are_scikit_learns_with_a_class_that_is_only_predicted():
    y, predicted = list("aaabbbcc"), list("abbbbdcc")
    ax, drawn = tk.plot_confusion(y, predicted), np.zeros((4, 4))
    for text in ax.texts:
        drawn[text.get_position()[::-1]] = int(text.get_text())
    assert np.array_equal(drawn, confusion_matrix(y, predicted))
    assert ax.get_title() == "Accuracy 0.62. The most common mistake:\na predicted as b"


def test_no_mistakes_and_two_classes():
    assert tk.plot_confusion([1, 2, 3], [1, 2, 3]).get_title() == "Accuracy 1.00"
    assert tk.plot_confusion([0, 1], [1, 1]).get_title().startswith("Recall")
    assert tk.plot_confusion([1, 2, 3], [1, 2, 3], positive=3).get_title().startswith("Recall")
