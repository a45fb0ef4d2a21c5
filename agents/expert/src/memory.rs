//! Room for the large tables.

/// `count` default values, or `None` if the system will not give that much memory.
pub(crate) fn large_table<T: Default>(count: usize) -> Option<Vec<T>> {
    let mut table = Vec::new();
    table.try_reserve_exact(count).ok()?;

    table.resize_with(count, T::default);
    Some(table)
}
