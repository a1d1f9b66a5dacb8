"""What templates are given to show: blocks, answer boxes and plots to drag on."""
