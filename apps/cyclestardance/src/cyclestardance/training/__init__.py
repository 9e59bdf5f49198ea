"""Data, losses and the run that trains every setting."""
