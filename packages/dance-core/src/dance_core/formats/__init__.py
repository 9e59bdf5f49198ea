"""Motion files: one read and one write for each format."""
