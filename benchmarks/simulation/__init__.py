"""Measures the coverage of the default intervals and the false alarms of the default tests."""
