//! How many standard errors an interval reaches either way: the quantiles of Student's t.

/// How sure an interval is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confidence {
    /// 95%: what results show.
    Usual,
    /// 99.9%: what a check that can fail a build goes by.
    Strict,
}

/// Degrees of freedom, and t at each [`Confidence`]. Between two rows, t is very nearly a straight line in 1 / degrees.
const STUDENTS_T: [(f64, [f64; 2]); 11] = [
    (f64::INFINITY, [1.959_963_984_540_054, 3.290_526_731_491_926]),
    (40.0, [2.021_075, 3.550_966]),
    (20.0, [2.085_963, 3.849_516]),
    (12.0, [2.178_813, 4.317_791]),
    (8.0, [2.306_004, 5.041_305]),
    (6.0, [2.446_912, 5.958_816]),
    (5.0, [2.570_582, 6.868_827]),
    (4.0, [2.776_445, 8.610_302]),
    (3.0, [3.182_446, 12.923_979]),
    (2.0, [4.302_653, 31.599_055]),
    (1.0, [12.706_205, 636.619_249]),
];

impl Confidence {
    /// For a standard error that is known exactly.
    pub fn z(self) -> f64 {
        STUDENTS_T[0].1[self as usize]
    }

    /// For a standard error that was estimated with these degrees of `freedom`.
    pub fn t(self, freedom: f64) -> f64 {
        interpolate(STUDENTS_T.map(|(freedom, t)| (1.0 / freedom, t[self as usize])), 1.0 / freedom)
    }

    /// The inverse of [`Self::t`].
    pub fn freedom(self, t: f64) -> f64 {
        1.0 / interpolate(STUDENTS_T.map(|(freedom, t)| (t[self as usize], 1.0 / freedom)), t)
    }
}

/// The `points` rise, and `x` is kept within them.
fn interpolate<const N: usize>(points: [(f64, f64); N], x: f64) -> f64 {
    let next = points.partition_point(|point| point.0 < x).clamp(1, N - 1);
    let ((x0, y0), (x1, y1)) = (points[next - 1], points[next]);
    y0 + (y1 - y0) * ((x - x0) / (x1 - x0)).clamp(0.0, 1.0)
}

#[cfg(test)]
#[test]
fn the_quantiles_are_students_and_never_less() {
    use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

    for (confidence, upper) in [(Confidence::Usual, 0.975), (Confidence::Strict, 0.9995)] {
        assert!((confidence.t(f64::INFINITY) - Normal::standard().inverse_cdf(upper)).abs() < 1e-9);
        for freedom in (1..=60).map(f64::from).chain([3.5, 4.5, 500.0]) {
            let t = confidence.t(freedom);
            let ratio = t / StudentsT::new(0.0, 1.0, freedom).unwrap().inverse_cdf(upper);
            assert!((0.9999..1.03).contains(&ratio), "{ratio} at {freedom}");
            assert!((confidence.freedom(t) / freedom - 1.0).abs() < 1e-9);
        }
    }
}
