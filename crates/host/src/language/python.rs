//! Starts a Python agent. Our Python code travels in the environment, so nothing is installed or written.

use std::path::Path;

use super::Start;
use crate::build::tools;
use crate::remote::Launch;

/// The copies that a new plugin gets, for editors and tests.
pub(super) const REVERSI_COPY: (&str, &str) = (
    "reversi_lab.py",
    concat!(
        include_str!("../../python/reversi_lab.py"),
        include_str!("../../templates/python/give_way.py.in")
    ),
);
pub(super) const MASTERMIND_COPY: (&str, &str) =
    ("mastermind_lab.py", include_str!("../../python/mastermind_lab.py"));

const ENVIRONMENT: &[(&str, &str)] = &[
    ("REVERSI_MODULE", include_str!("../../python/reversi_lab.py")),
    ("MASTERMIND_MODULE", MASTERMIND_COPY.1),
    ("REVERSI_LOADER", include_str!("../../python/loader.py")),
    ("REVERSI_WORKER", include_str!("../../python/worker.py")),
    // Otherwise the order of a set of strings, and any move that follows from it, changes from run to run.
    ("PYTHONHASHSEED", "0"),
    ("PYTHONIOENCODING", "utf-8"),
];

/// `-c` puts the current folder on the path, where a user's `random.py` would hide the real one.
const BOOTSTRAP: &str = "import sys; \
    sys.version_info < (3, 9) and sys.exit('an agent needs Python 3.9 or later; set REVERSI_PYTHON to one'); \
    sys.path = [entry for entry in sys.path if entry]; import os; \
    exec(compile(os.environ.pop('REVERSI_WORKER'), '<reversi worker>', 'exec'))";

pub(super) fn launch(
    &Start { product, folder, name, game, limits, host }: &Start<'_>,
) -> Result<Launch, String> {
    // Python starts where the user is and moves by itself, so that a relative PYTHONPATH keeps its meaning. A sandbox
    // starts it in the right place.
    let move_to = if host.sandbox.is_some() { Path::new("") } else { folder };
    let arguments = ["-B", "-u", "-c", BOOTSTRAP].map(Into::into).into_iter();
    let arguments = arguments.chain([product.into(), name.into(), game.program().into(), move_to.into()]);
    let launch = Launch::new(name, tools::python(folder, host)?, arguments.collect(), limits, host);
    Ok(Launch { environment: ENVIRONMENT, ..launch })
}
