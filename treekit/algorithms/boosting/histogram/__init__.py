"""Boosting as XGBoost and LightGBM do it (lesson 21).

Read the modules in this order:

==============  =========================================================================
``table``       replaces each value by its bin, once, and adds up a node's rows by bin
``search``      finds the split with the largest gain in those sums
``grow``        grows one tree, best split first
``quantile``    the loss whose leaves hold quantiles
``stages``      adds tree after tree
``validation``  follows the loss of held-out rows, for early stopping
==============  =========================================================================

A row's gradient g and hessian h are stored as one complex number, ``g + hj``, called a *pair*.
Nothing here is complex arithmetic: it only lets one NumPy call add up both. G and H are their sums.
"""
