"""Makes the files that Polyseme ships. Not installed."""
