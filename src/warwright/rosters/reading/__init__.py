"""What a catalogue defines, read from its XML. Nothing here knows of a roster."""
