"""Training the symbol model: its data, its network, and the published protocol."""
