"""The list builder: an army whose entries are selected from a catalogue, as it offers them."""
