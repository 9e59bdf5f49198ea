"""Skeletons and their motion. Lengths are in metres, y is up, and a body at rest faces +z."""
