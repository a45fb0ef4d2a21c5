//! The library's errors and warnings as Python's.

use std::ffi::CString;
use std::fmt::Display;
use std::io;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use reversi_lab::formats::ReadError;
use reversi_lab::{ErrorKind, IllegalAction};

pyo3::import_exception!(reversi_lab._errors, AgentError);
pyo3::import_exception!(reversi_lab._errors, Error);
pyo3::import_exception!(reversi_lab._errors, FileError);
pyo3::import_exception!(reversi_lab._errors, IllegalMoveError);
pyo3::import_exception!(reversi_lab._errors, InputError);
pyo3::import_exception!(reversi_lab._errors, MissingFileError);

/// For `map_err`.
pub(crate) fn raise(error: reversi_lab::Error) -> PyErr {
    let message = error.to_string();
    match (error.kind(), error.cause::<IllegalAction>(), error.cause()) {
        (_, Some(illegal), _) => IllegalMoveError::new_err((message, illegal.game)),
        (_, _, Some(ReadError::Io(cause))) if cause.kind() == io::ErrorKind::NotFound => {
            MissingFileError::new_err(message)
        }
        (ErrorKind::Setting | ErrorKind::Invalid | ErrorKind::Unsuitable, ..) => InputError::new_err(message),
        (ErrorKind::Load | ErrorKind::Fault, ..) => AgentError::new_err(message),
        (ErrorKind::Read | ErrorKind::Write | ErrorKind::Tournament, ..) => FileError::new_err(message),
        _ => Error::new_err(message),
    }
}

pub(crate) fn bad_input(message: impl Display) -> PyErr {
    InputError::new_err(message.to_string())
}

/// The warnings point at the line that called our Python code.
pub(crate) fn warn(py: Python<'_>, warnings: impl IntoIterator<Item = impl Display>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| {
        let text = CString::new(warning.to_string().replace('\0', ""))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 2)
    })
}
