"""The database: its tables, migrations and the one write path."""
