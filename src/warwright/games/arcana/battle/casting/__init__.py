"""What spells do on the table, and what a wizard expects of them."""
