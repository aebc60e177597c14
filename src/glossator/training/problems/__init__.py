"""Training the problem model, and the published set-ups that it is compared with."""
