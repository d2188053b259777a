//! Aim.

use crate::engine::prelude::*;

pub const DICE: Check = Check::boost(1);

pub const AIM: StepRule =
    StepRule { terms: StepTerms::MANEUVER, allowed: |_, _, _| Ok(()), apply: |_, turn, ()| turn.aim += DICE };
