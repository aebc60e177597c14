"""Measures of accuracy, with labels and without."""
