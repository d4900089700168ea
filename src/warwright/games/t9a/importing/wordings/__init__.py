"""The wordings of the 2nd edition's items and army rules, for `prose.py` to give a meaning.

    sentence  = {condition} clause {"and" clause}
    clause    = who {condition} does {"and" does}
    does      = act {condition}
    condition = "while" [whom "is"] ["not"] state {"and" state}, or "against" foes

An act on a roll is any operation on any roll (`rolls.py`), and any state makes a condition
(`conditions.py`). So a new roll or a new state is one line, and goes with everything else.

The parts are `gives` with phrases, `if` with prefixes, and a few marks. Both take several values
between bars. The text has "this rule" for the ability's name, and "this model" for its model's.
"""
