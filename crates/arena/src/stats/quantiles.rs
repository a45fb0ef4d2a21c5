//! The normal distribution, and Student's t.

use super::likelihood::bisect;

/// The share of the cases that a 95% interval leaves out on each side.
pub(crate) const TAIL: f64 = 0.025;
/// The normal quantile for that.
pub(super) const Z: f64 = 1.959_964;

/// The standard normal distribution function, by its Taylor series.
pub(super) fn phi(x: f64) -> f64 {
    let x = x.clamp(-8.0, 8.0);
    let terms =
        (1..200).scan(x, |term, n| Some(std::mem::replace(term, *term * x * x / f64::from(2 * n + 1))));
    (0.5 + terms.sum::<f64>() * (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt()).clamp(0.0, 1.0)
}

/// The value that Student's t exceeds in a share `tail` of the cases, by Wallace's approximation. The degrees of
/// `freedom` need not be whole. With fewer than three it errs on the safe side.
pub(super) fn student(tail: f64, freedom: f64) -> f64 {
    let z = if tail == TAIL { Z } else { bisect(0.0, 8.0, |z| 1.0 - phi(z) > tail) };
    let stretched = z * (8.0 * freedom + 3.0) / (8.0 * freedom + 1.0);
    (freedom * (stretched * stretched / freedom).exp_m1()).sqrt()
}

#[cfg(test)]
mod tests {
    #[test]
    fn students_t_matches_its_table() {
        for (tail, freedom, t) in
            [(0.025, 4.0, 2.776), (0.025, 9.0, 2.262), (0.005, 20.0, 2.845), (0.025, 1e9, 1.96)]
        {
            assert!((super::student(tail, freedom) / t - 1.0).abs() < 0.005, "{freedom}");
        }
    }
}
