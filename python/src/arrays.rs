//! Arrays cross as `bytearray`s, which NumPy takes without a copy. So this crate needs nothing of NumPy's.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

pub(crate) type Bytes<'py> = PyResult<Bound<'py, PyByteArray>>;

/// A new array, which `write` must fill from end to end. It does so without the GIL.
pub(crate) fn written(py: Python<'_>, length: usize, write: impl FnOnce(&mut [u8]) + Send) -> Bytes<'_> {
    Ok(written_pair(py, [length, 0], |out, _| write(out))?.0)
}

/// The same for two arrays at once.
pub(crate) fn written_pair(
    py: Python<'_>,
    lengths: [usize; 2],
    write: impl FnOnce(&mut [u8], &mut [u8]) + Send,
) -> PyResult<(Bound<'_, PyByteArray>, Bound<'_, PyByteArray>)> {
    // `PyByteArray::new_with` would fill them with zeros first, which takes as long as filling them with boards.
    let (first, second) = (PyByteArray::new(py, &[]), PyByteArray::new(py, &[]));
    first.resize(lengths[0])?;
    second.resize(lengths[1])?;
    // SAFETY: nobody else has the arrays yet, so nothing reads or resizes them while the slices live.
    let bytes = unsafe { (first.as_bytes_mut(), second.as_bytes_mut()) };
    py.detach(|| write(bytes.0, bytes.1));
    Ok((first, second))
}

/// A new array with the bytes of each item.
pub(crate) fn copied<'py, T, const N: usize>(
    py: Python<'py>,
    items: &[T],
    bytes: impl Fn(&T) -> [u8; N],
) -> Bytes<'py> {
    PyByteArray::new_with(py, items.len() * N, |out| {
        out.as_chunks_mut().0.iter_mut().zip(items).for_each(|(out, item)| *out = bytes(item));
        Ok(())
    })
}
