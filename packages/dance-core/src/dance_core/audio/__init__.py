"""Reading, analysing and writing sound."""
