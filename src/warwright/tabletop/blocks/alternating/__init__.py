"""Rules shared by games of alternating player turns, declared charges and combat results."""
