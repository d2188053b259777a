//! Why a choice is not allowed.

/// A choice is either made, or skipped at no cost.
pub type Outcome = Result<(), Skip>;

/// The texts are those of the `outcome` column of `tactics.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray)]
pub enum Skip {
    #[strum(to_string = "condition false")]
    ConditionFalse,

    #[strum(to_string = "no maneuver left")]
    NoManeuverLeft,
    #[strum(to_string = "no action left")]
    NoActionLeft,
    #[strum(to_string = "cannot maneuver")]
    CannotManeuver,
    #[strum(to_string = "cannot act")]
    CannotAct,
    #[strum(to_string = "too much system strain")]
    SystemStrain,
    #[strum(to_string = "too much crew strain")]
    CrewStrain,
    #[strum(to_string = "power fluctuations")]
    PowerFluctuations,
    #[strum(to_string = "no symbols to spend")]
    NothingToSpend,
    #[strum(to_string = "too few symbols")]
    TooFewSymbols,
    #[strum(to_string = "no Destiny point")]
    NoDestiny,

    #[strum(to_string = "pilot only")]
    PilotOnly,
    #[strum(to_string = "not for the pilot")]
    NotForThePilot,
    #[strum(to_string = "not for minions")]
    NotForMinions,
    #[strum(to_string = "not at this silhouette")]
    Silhouette,
    #[strum(to_string = "no such weapon")]
    NoSuchWeapon,
    #[strum(to_string = "no such zone")]
    NoSuchZone,
    #[strum(to_string = "no hyperdrive")]
    NoHyperdrive,
    #[strum(to_string = "no crewmate")]
    NoCrewmate,
    #[strum(to_string = "lacks the talent, quality or house rule")]
    Lacking,

    #[strum(to_string = "not their task")]
    NotTheirTask,

    #[strum(to_string = "ship out of the fight")]
    OutOfTheFight,
    #[strum(to_string = "too slow")]
    TooSlow,
    #[strum(to_string = "too fast")]
    TooFast,
    #[strum(to_string = "at top speed")]
    AtTopSpeed,
    #[strum(to_string = "the chase sets the range")]
    Chase,
    #[strum(to_string = "target too far")]
    TargetTooFar,
    #[strum(to_string = "target out of the fight")]
    TargetGone,
    #[strum(to_string = "wrong kind of target")]
    WrongTarget,
    #[strum(to_string = "no weapon ready in range")]
    NoShot,
    #[strum(to_string = "no shields to move")]
    NoShields,
    #[strum(to_string = "nothing to mend")]
    NothingToMend,
    #[strum(to_string = "no repair made yet")]
    NoRepairYet,
    #[strum(to_string = "needs a hit")]
    NeedsAHit,
    #[strum(to_string = "needs a miss")]
    NeedsAMiss,
    #[strum(to_string = "the weapon lacks the quality")]
    NoQuality,
    #[strum(to_string = "no wingmen in formation")]
    NoSquadron,
    #[strum(to_string = "the task cannot be done yet")]
    TaskNotReady,
    #[strum(to_string = "waits for a task")]
    WaitsForTask,
    #[strum(to_string = "already used")]
    UsedUp,
    #[strum(to_string = "would change nothing")]
    NoEffect,
}

pub fn require(condition: bool, otherwise: Skip) -> Outcome {
    if condition {
        return Ok(());
    }
    // So that the compiler tests one thing at a time, and works out no reason ahead of need.
    std::hint::cold_path();
    Err(otherwise)
}
