"""What trains each stage, and rebuilds the fingerprint index."""
