"""The database: journal, tables and queries. The only SQL in the project."""
