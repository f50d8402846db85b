"""Reading a table's source again, and doing the user's work on it again.

`steps.py` reads the files and repeats the stacks and joins, `matching.py` finds the old rows among
the new, `carrying.py` makes the corrections again, and `changes.py` says what is different.
"""
