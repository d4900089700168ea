"""Armies of Arcana on the table: its six phases, its spells, and its advice to players."""
