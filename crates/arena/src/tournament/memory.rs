//! Whether the machine is about to run out of memory.

/// Whether less than a tenth of the memory is free, and less than 2 GiB.
pub(super) fn is_low() -> bool {
    pools().into_iter().any(|Pool { total, free }| free < (total / 10).min(2 << 30))
}

/// Some memory that we draw on, in bytes.
struct Pool {
    total: u64,
    free: u64,
}

/// The machine's memory, and the share of each control group that we are in, as under Slurm or Docker.
#[cfg(target_os = "linux")]
fn pools() -> Vec<Pool> {
    use std::path::Path;

    let read = |path: &Path| std::fs::read_to_string(path).unwrap_or_default();
    let field = |text: &str, key: &str| {
        text.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse::<u64>().ok())
    };
    let info = read(Path::new("/proc/meminfo"));
    let machine = field(&info, "MemTotal:").zip(field(&info, "MemAvailable:"));
    let mut pools =
        Vec::from_iter(machine.map(|(total, free)| Pool { total: total << 10, free: free << 10 }));
    for line in read(Path::new("/proc/self/cgroup")).lines() {
        // Versions 2 and 1 of control groups have other names for the same things.
        let (group, root, [limit, usage, cache]) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (group, "/sys/fs/cgroup", ["memory.max", "memory.current", "inactive_file "]),
            [_, "memory", group] => {
                let names = ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "];
                (group, "/sys/fs/cgroup/memory", names)
            }
            _ => continue,
        };
        let pool = |group: &Path| {
            let file = |name| read(&Path::new(root).join(group).join(name));
            let total = field(&file(limit), "").filter(|&total| total < 1 << 60)?;
            // Cached files count as used, but give way.
            let used = field(&file(usage), "")?.saturating_sub(field(&file("memory.stat"), cache)?);
            Some(Pool { total, free: total.saturating_sub(used) })
        };
        pools.extend(Path::new(group.trim_start_matches('/')).ancestors().filter_map(pool));
    }
    pools
}

#[cfg(target_os = "macos")]
fn pools() -> Vec<Pool> {
    let read = |name: &std::ffi::CStr| {
        // A shorter number fills the low bytes.
        let (mut value, mut size) = (0_u64, size_of::<u64>());
        // SAFETY: the name ends with a zero, and `value` has the `size` that is given.
        let status = unsafe {
            libc::sysctlbyname(name.as_ptr(), (&raw mut value).cast(), &raw mut size, std::ptr::null_mut(), 0)
        };
        (status == 0).then_some(value)
    };
    let found = read(c"hw.memsize").zip(read(c"kern.memorystatus_level"));
    Vec::from_iter(found.map(|(total, percent_free)| Pool { total, free: total / 100 * percent_free }))
}

#[cfg(windows)]
fn pools() -> Vec<Pool> {
    use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

    let mut status = MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the pointer is to a live structure that states its own size.
    let is_known = unsafe { GlobalMemoryStatusEx(&raw mut status) } != 0;
    Vec::from_iter(is_known.then_some(Pool { total: status.ullTotalPhys, free: status.ullAvailPhys }))
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
fn pools() -> Vec<Pool> {
    Vec::new()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_machine_tells_its_memory() {
        let machine = &super::pools()[0];
        assert!(machine.total > 1 << 27 && (1..machine.total).contains(&machine.free));
    }
}
