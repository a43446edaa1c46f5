//! Parlour's games and opponents, listed by name.
