//! Room for the large tables.

/// `count` default values, or `None` if the system will not give that much memory.
///
/// The tables are read at random, so with small pages nearly every read would also miss the address cache.
pub(crate) fn large_table<T: Default>(count: usize) -> Option<Vec<T>> {
    let mut table = Vec::new();
    table.try_reserve_exact(count).ok()?;
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(table.spare_capacity_mut());
    table.resize_with(count, T::default);
    Some(table)
}

#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(room: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `room`, and this advice changes no content. A refusal only costs speed.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}
