//! Hints, reviews and puzzles for Parlour's games.
