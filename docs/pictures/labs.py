from nbeval import labs

PICTURES = {"lab_tradeoff": lambda: labs.tradeoff(depth=8)}
