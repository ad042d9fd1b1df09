"""From scores to a decision: costs, goals and the best threshold, calibration, and slices."""
