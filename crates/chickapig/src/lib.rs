//! Chickapig: rules and opponents.
