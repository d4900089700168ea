"""Results as people and programs read them: reports for terminals and pages, and JSON."""
