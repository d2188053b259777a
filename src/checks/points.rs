//! Percentage points, as a flag takes them.

/// From here on, a bare number is as likely to mean points as a chance.
const AMBIGUOUS_FROM: f64 = 0.1;

/// `1%`, or the same as a chance: `0.01`.
pub fn parse_points(text: &str) -> Option<f64> {
    match text.trim().strip_suffix('%') {
        Some(points) => Some(points.trim().parse::<f64>().ok()? / 100.0),
        None => text.trim().parse().ok().filter(|&chance| chance < AMBIGUOUS_FROM),
    }
}

#[cfg(test)]
#[test]
fn half_a_point_is_never_read_as_fifty() {
    assert_eq!(["0.5%", "0.005", "0", "0.5", "2"].map(parse_points), [Some(0.005), Some(0.005), Some(0.0), None, None]);
}
