"""The workbench: a local server, and the pages in `static/`."""
