"""Each kind of change to the record: its fields, and what it does to the tables.

These models are the journal's stored format. They may gain optional fields and new kinds, but
must never refuse an entry that they once accepted.
"""
