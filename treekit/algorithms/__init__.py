"""The methods, on arrays that are already encoded. Read them in the order of the lessons.

==============  =======  =================================================================
``plain``       01-07    gini to a forest, one node at a time. Start at ``plain/core.py``
``pruning``     05       weakest-link pruning
``metrics``     09       the confusion matrix and the ROC curve
``multiway``    10-11    information gain, ID3 and C4.5
``smoothing``   12       LOESS, and bagging any smoother
``boosting``    13       Friedman's gradient boosting. Also AdaBoost (20) and histograms (21)
``voting``      14-15    margins, voting rules and the voted perceptron
``engine``      16       the plain loop's tree, grown many nodes at a time
``forest``      16       many trees from the engine. ``ensemble`` adds up their predictions
``pvtree``      17       one tree from many computers
``explaining``  23       Shapley values, partial dependence and permutation importance
==============  =======  =================================================================
"""
