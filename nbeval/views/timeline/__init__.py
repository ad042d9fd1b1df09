"""The timeline of a study. `card` puts its charts together."""
