"""From landmarks to 3D motion."""
