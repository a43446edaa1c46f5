//! The server as its clients see it, over real connections to loopback.

mod client;
mod coach;
mod guards;
mod manners;
mod play;
mod routes;
mod secrecy;
mod storage;
mod support;
