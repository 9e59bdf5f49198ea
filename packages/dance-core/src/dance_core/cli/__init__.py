"""What every command shares, and the `dance` command. Nothing heavy is imported until a command runs."""
