"""The database: its tables, and a module of queries for each thing that it holds."""
