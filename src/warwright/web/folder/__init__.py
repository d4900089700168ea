"""The folder that the workbench is open on: its designs, armies and house files."""
