"""The log as it is shown: one view of an entry, one of the table, and what is made from those."""
