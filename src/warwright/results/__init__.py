"""Every type that a command returns. Each field is also a key of the JSON."""
