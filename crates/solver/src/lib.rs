//! A fast exact solver for Four-in-a-Row.
