//! Version 2 of the NBoard protocol.

mod client;
mod message;

pub(crate) use self::client::NBoardClient;
