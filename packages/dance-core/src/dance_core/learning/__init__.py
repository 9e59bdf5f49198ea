"""Weights on disk, devices, the training loop and layers that the models share."""
