"""What every game is made of: units, options, rules, effects, prices and errors."""
