"""The generator and the paper's modules in it."""
