"""Pictures of one lesson's mechanism. The lessons import them, and they are not public names."""
