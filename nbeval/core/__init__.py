"""The numbers: reading input, counting, measures, intervals and tests. Imports only numpy up front."""
