use reversi_engine::Agent;

/// The agents that a page may choose from.
pub trait Roster: Send + Sync + 'static {
    /// Their names, the usual opponent first.
    fn names(&self) -> &[String];

    /// Loads the agent at this place in [`names`](Roster::names).
    ///
    /// # Errors
    /// A message for the page.
    fn load(&self, index: usize) -> Result<Agent, String>;
}
