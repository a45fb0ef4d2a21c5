//! Arrays cross as `bytearray`s, which NumPy takes without a copy. So this crate needs nothing of NumPy's.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

pub(crate) type Bytes<'py> = PyResult<Bound<'py, PyByteArray>>;

/// A new array, which `write` must fill from end to end. It does so without the GIL.
pub(crate) fn written(py: Python<'_>, length: usize, write: impl FnOnce(&mut [u8]) + Send) -> Bytes<'_> {
    // `PyByteArray::new_with` would fill it with zeros first, which takes as long as filling it with boards.
    let array = PyByteArray::new(py, &[]);
    array.resize(length)?;
    // SAFETY: nobody else has the array yet, so nothing reads or resizes it while the slice lives.
    let bytes = unsafe { array.as_bytes_mut() };
    py.detach(|| write(bytes));
    Ok(array)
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
