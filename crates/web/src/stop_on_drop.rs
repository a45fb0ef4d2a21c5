use reversi_engine::Stop;

/// Requests a stop when dropped. A request that its tab abandons is dropped, and so ends the work it began.
pub(crate) struct StopOnDrop(pub(crate) Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}
