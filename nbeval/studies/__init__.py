"""The only code that calls or fits users' models."""
