"""Beats, and the decoder that finds them in evidence from sound or movement."""
