//! Parlour's games, kept in SQLite.
