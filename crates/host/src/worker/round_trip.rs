//! What the property tests and the fuzzer check of any frame.

use std::io;

use super::frame::Frame;
use super::reply::Reply;
use super::request::Request;

/// Whatever is accepted as a reply is one that survives being sent on.
pub(crate) fn check(body: &[u8]) {
    let (bytes, mut frame) = ([&(body.len() as u32).to_le_bytes(), body].concat(), Frame::default());
    if let Err(error) = Request::read(frame.receive(&mut &bytes[..]).unwrap()) {
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
    }
    match Reply::read(frame.receive(&mut &bytes[..]).unwrap()) {
        Ok(reply) => {
            let mut again = Vec::new();
            reply.write(&mut frame).send(&mut again).unwrap();
            assert_eq!(Reply::read(frame.receive(&mut &again[..]).unwrap()).unwrap(), reply);
        }
        Err(error) => assert_eq!(error.kind(), io::ErrorKind::InvalidData),
    }
}
