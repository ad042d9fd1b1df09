"""Speed, as ratios to other tools that are measured side by side in one run.

    python -m benchmarks             # every row, as a Markdown table
    python -m benchmarks auc 1M      # the rows whose file or work holds all of these words
    python -m benchmarks.wide        # many forms of input, worst first
    python -m benchmarks.interfaces  # every result through every interface, slowest first

Each area's file lists its `ROWS`. It imports peers inside the functions that use them, so that one
row can run without the peers of the others.
"""
