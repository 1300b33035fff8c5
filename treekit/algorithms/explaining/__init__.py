"""Why a model predicts what it does: Shapley values, partial dependence and importance."""
