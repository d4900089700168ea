"""Age of Sigmar designs from other tools' files."""
