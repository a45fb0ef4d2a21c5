//! Version 2 of the NBoard protocol.

mod client;
mod clock;
mod listen;
pub(crate) mod message;
mod relay;
mod server;
#[cfg(test)]
mod tests;

pub(crate) use self::client::NBoardClient;
pub use self::server::serve_nboard;
