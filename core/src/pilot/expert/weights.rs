//! What an expert has learnt: rows of weights.

use super::{Style, Topic};

/// Of the moment of a decision, and so the same for all its choices.
pub type Features = [f32; 48];
/// Of one choice.
pub type Details = [f32; 24];

/// An index into [`Weights`].
pub type Row = usize;

/// Decisions are sorted into so many cases, mostly by what the guide suggests.
pub const CASES: usize = 64;
/// A bit for each case.
pub type Cases = u64;

/// For all the experts of one side.
#[derive(Clone, Debug)]
pub struct Weights {
    /// Which guide they follow.
    pub style: Style,
    /// The handicap that every departure has, on top of its own.
    pub caution: f32,
    /// A row that weighs [`Details`] leaves its last weights unused.
    pub rows: Vec<Features>,
    /// By row: the cases in which its choice is weighed against the suggestion. Practice prunes most of them.
    pub open_in: Vec<Cases>,
    /// By row: those in which it has all but always won, so that a turn takes it without weighing anything.
    pub sure_in: Vec<Cases>,
    /// What is left to a role's own script, by the role's id.
    pub scripted: Vec<(usize, Topic)>,
}

impl Weights {
    /// Play as the guide's, with every departure from it still to be tried.
    pub fn new(style: Style, rows: usize, caution: f32) -> Self {
        Self {
            style,
            caution,
            rows: vec![[0.0; _]; rows],
            open_in: vec![!0; rows],
            sure_in: vec![0; rows],
            scripted: Vec::new(),
        }
    }

    /// Play as the guide's, with no departure.
    pub fn following(style: Style, rows: usize) -> Self {
        Self { open_in: vec![0; rows], ..Self::new(style, rows, 0.0) }
    }

    /// Moves each weight by this share of the way to the other's.
    pub fn move_toward(&mut self, other: &Self, share: f32) {
        for (own, other) in self.rows.as_flattened_mut().iter_mut().zip(other.rows.as_flattened()) {
            *own += share * (other - *own);
        }
    }
}

/// The length is a multiple of 8. Eight running sums vectorise, and add in the same order on every machine.
pub fn dot(weights: &impl AsRef<[f32]>, values: &(impl AsRef<[f32]> + ?Sized)) -> f32 {
    let sums = lane_sums(weights, values);
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// Not inlined, since the compiler fills only half of each vector once it sees how the lanes are then added.
/// Generic, so that the loop is unrolled for an array.
fn lane_sums(weights: &impl AsRef<[f32]>, values: &(impl AsRef<[f32]> + ?Sized)) -> [f32; 4] {
    let (weights, values, mut sums) = (weights.as_ref(), values.as_ref(), [0.0; 8]);
    for (weights, values) in weights.as_chunks::<8>().0.iter().zip(values.as_chunks::<8>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + weights[lane] * values[lane]);
    }
    std::array::from_fn(|lane| sums[lane] + sums[lane + 4])
}

pub fn add_scaled(sums: &mut [f32], values: &[f32], scale: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

/// The values, and then zeros.
pub fn padded<const GIVEN: usize, const ALL: usize>(values: [f32; GIVEN]) -> [f32; ALL] {
    const { assert!(GIVEN <= ALL) };
    let mut all = [0.0; ALL];
    all[..GIVEN].copy_from_slice(&values);
    all
}

pub fn flag(holds: bool) -> f32 {
    u8::from(holds).into()
}

/// From 0 to 1.
pub fn share(part: impl Into<i32>, whole: impl Into<i32>) -> f32 {
    (part.into() as f32 / whole.into().max(1) as f32).clamp(0.0, 1.0)
}
