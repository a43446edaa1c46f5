//! Hex and classic Qwirkle: rules and opponents.
