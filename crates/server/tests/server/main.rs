//! The server as its clients see it, over real connections to loopback.

mod client;
mod coach;
mod devices;
mod everything;
mod guards;
mod manners;
mod people;
mod play;
mod promises;
mod routes;
mod secrecy;
mod slow_games;
mod storage;
mod support;
