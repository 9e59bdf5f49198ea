"""Dancers in video: landmarks, tracking and lifting to 3D."""
