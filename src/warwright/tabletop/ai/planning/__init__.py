"""An army's plan for one turn: a role and a script for each unit, chosen together."""
