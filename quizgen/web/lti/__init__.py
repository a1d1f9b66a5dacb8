"""LTI 1.3: answer entry inside an LMS, with marks sent to its gradebook."""
