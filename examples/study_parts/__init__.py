"""The sections of the study, which `examples/study.py` runs."""
