"""What is known of each tradition, and of the names that it goes by."""
