"""Frames with their timestamps, and videos with new sound."""
