"""Music composed by program. It is the prior's training music, and the draft that the prior starts from."""
