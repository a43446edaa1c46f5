//! Tournaments, ratings and outside bots for Parlour.
