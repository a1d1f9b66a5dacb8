"""Plots and bar charts, as SVG."""
