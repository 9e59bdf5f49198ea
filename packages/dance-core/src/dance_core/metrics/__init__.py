"""Measures of dance and music, as pure functions."""
