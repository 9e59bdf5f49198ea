"""What trains and fine-tunes the generator."""
