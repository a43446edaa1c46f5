//! Four-in-a-Row on any board: rules and opponents.
