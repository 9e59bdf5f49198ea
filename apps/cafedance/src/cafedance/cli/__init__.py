"""The commands. Nothing heavy is imported until one runs."""
