"""Understands any humanoid rig: which joint is which, its units and axes, and its rest pose."""
