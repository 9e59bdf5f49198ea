"""Pictures of motion: preview videos and the HTML viewer."""
