"""What rebuilds the shipped beat model and fingerprint index."""
