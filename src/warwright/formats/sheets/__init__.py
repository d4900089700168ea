"""Spreadsheets: CSV, TSV, xlsx and ods."""
