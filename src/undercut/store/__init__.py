"""SQLite and PostgreSQL behind one interface. It keeps text, and knows no cards."""
