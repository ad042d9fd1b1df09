"""The threshold explorer: one module for each tab, and `scene` for the counts behind them all."""
