"""Practice and answer entry in the browser. Everything that lasts is in the database."""
