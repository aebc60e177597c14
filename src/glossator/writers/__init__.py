"""An Analysis as something to read or to load elsewhere."""
