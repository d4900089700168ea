"""Bytes to neutral records, and records to text."""
