"""The SQL tables, and one class to read and write each kind of record."""
