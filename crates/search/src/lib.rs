//! Game-independent search for Parlour's opponents.
