"""Where the beat is, from a dancer's joints alone."""
