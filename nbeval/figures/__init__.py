"""The matplotlib painter. It imports matplotlib, so the rest of nbeval imports it on first use."""
