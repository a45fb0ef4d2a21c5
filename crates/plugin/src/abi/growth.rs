//! How the two sides read each other's structs when one was built before a field was added.

use std::borrow::Cow;
use std::mem::MaybeUninit;

/// A struct that may gain fields at its end.
///
/// # Safety
/// It is `repr(C)`, begins with its size as a `u32`, and zero bytes are a valid value of each field.
pub unsafe trait Growing: Copy {
    /// Its name in the header.
    const NAME: &str;
    /// This build's `struct_size`.
    const SIZE: u32 = size_of::<Self>() as u32;
}

macro_rules! growing {
    ($($rust:ident = $c:literal),* $(,)?) => {$(
        // SAFETY: its fields are integers, raw pointers and optional functions, and the first is `struct_size`.
        unsafe impl $crate::abi::Growing for $rust {
            const NAME: &str = $c;
        }
    )*};
}
pub(super) use growing;

/// The other side's struct as this build knows it. Fields that the other side lacks are zero, and so are all of
/// them if `pointer` is null.
///
/// # Safety
/// `pointer` is null, or points to as many bytes as its `struct_size` says, which stay unchanged during `'a`.
#[inline]
pub unsafe fn read<'a, T: Growing>(pointer: *const T) -> Cow<'a, T> {
    // SAFETY: the caller's promise.
    let size = if pointer.is_null() { 0 } else { unsafe { pointer.cast::<u32>().read() } };
    if size >= T::SIZE {
        // SAFETY: the struct is at least as large as `T`, and begins as `T` does.
        return Cow::Borrowed(unsafe { &*pointer });
    }
    // Rounding down keeps a wrong size from cutting a pointer in two.
    let size = size as usize / align_of::<T>() * align_of::<T>();
    let mut copy = MaybeUninit::<T>::zeroed();
    // SAFETY: both sides have `size` bytes, which are whole fields, and zero suits the rest.
    unsafe {
        pointer.cast::<u8>().copy_to_nonoverlapping(copy.as_mut_ptr().cast(), size);
        Cow::Owned(copy.assume_init())
    }
}
