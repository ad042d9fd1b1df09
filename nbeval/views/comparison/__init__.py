"""Models side by side: one module for each tab, and for ranks and diversity."""
