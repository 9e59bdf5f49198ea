"""Motion, video, pose, audio and metrics for dance tools."""
