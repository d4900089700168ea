"""The workbench in Chromium. It is a package so that the browser closes when these tests end."""
