//! Games, views, bots, tables and records: what every Parlour game is made of.
