//! What a policy's lines can do.

use super::List;
use crate::rules::{Keyword, Zone, keywords};

keywords! {
    /// What `damage_control` mends.
    pub enum Repair { Strain, Hull, Crit }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Angle {
    To(Zone),
    Even,
    /// Toward whatever the target would strike.
    Auto,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maneuver {
    Accelerate,
    Decelerate,
    PunchIt,
    CloseIn,
    Withdraw,
    Flank(Zone),
    /// Without a zone, the one that brings the most mounts to bear.
    ComeAbout(Option<Zone>),
    Evasive,
    StayOnTarget,
    AngleShields(Angle),
    Aim,
    TrueAim,
    Prepare,
    Assist,
    Brace,
    KoiogranTurn,
    /// From the talent's second rank; the first is [`Action::FullThrottle`].
    FullThrottle,
}

impl Maneuver {
    pub fn is_pilot_only(self) -> bool {
        !matches!(self, Self::AngleShields(_) | Self::Aim | Self::TrueAim | Self::Prepare | Self::Assist | Self::Brace)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Attack,
    Autofire,
    ConcentratedBarrage,
    OverwhelmingBarrage,
    BlanketBarrage,
    GainAdvantage,
    DamageControl(Repair),
    Jump,
    Restart,
    /// Without a zone, the one that the target would strike.
    BoostShields(Option<Zone>),
    Copilot,
    PlotCourse,
    FireDiscipline,
    ManualRepairs,
    Slice,
    SpoofMissiles,
    TargetLock,
    BrilliantEvasion,
    FullThrottle,
}

impl Action {
    pub fn is_pilot_only(self) -> bool {
        matches!(self, Self::GainAdvantage | Self::BrilliantEvasion | Self::FullThrottle)
    }

    pub fn is_barrage(self) -> bool {
        matches!(self, Self::ConcentratedBarrage | Self::OverwhelmingBarrage | Self::BlanketBarrage)
    }

    pub fn fires_a_weapon(self) -> bool {
        matches!(self, Self::Attack | Self::Autofire) || self.is_barrage()
    }
}

/// A line of `script`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Maneuver(Maneuver),
    Action(Action),
    /// Takes no time: a Destiny point will upgrade this crew member's next check this turn.
    Destiny,
}

keywords! {
    /// A line of `spend`.
    pub enum Spend {
        ExtraHit, Crit, BigCrit, Blast, Guided, BoostAlly, BoostSelf, Hinder, Maneuver, BreakAim, UpgradeSelf,
        UpgradeTarget, KnockOut, Cripple, StrayBlast, Ensnare, Concussive, Disorient, Burn, DeadToRights,
        DebilitatingShot, OverwhelmDefenses, Recover,
    }
}

keywords! {
    /// A line of `[rules] threat`.
    pub enum Threat {
        Strain, Slow, LoseManeuver, BoostTarget, HinderSelf, UpgradeNext, WeaponHit, Collision, TargetManeuver,
        LoseInitiative, Expose,
    }
}

keywords! {
    /// A line of `react`.
    pub enum React { Destiny, SnapRoll, BarrelRoll, Brace, HoldTogether }
}

/// What a verb takes after it, and how that makes the line's meaning.
#[derive(Clone, Copy)]
pub enum Argument<V> {
    Nothing(V),
    /// A weapon's name, or none.
    Weapon(V),
    /// One of these words. The function is given it, or `None` if there is none, and may refuse.
    Word(&'static [&'static str], fn(Option<&str>) -> Option<V>),
}

/// The verbs of one kind of list.
pub trait Verb: Copy {
    const LIST: List;

    fn verbs() -> Vec<(&'static str, Argument<Self>)>;

    /// The maneuver or action, for the lines that have one.
    fn step(self) -> Option<Step> {
        None
    }
}

macro_rules! plain_verbs {
    ($($verb:ident),*) => {$(
        impl Verb for $verb {
            const LIST: List = List::$verb;

            fn verbs() -> Vec<(&'static str, Argument<Self>)> {
                Self::all().map(|verb| (verb.word(), Argument::Nothing(verb))).collect()
            }
        }
    )*};
}
plain_verbs!(Spend, Threat, React);

impl Verb for Step {
    const LIST: List = List::Script;

    fn verbs() -> Vec<(&'static str, Argument<Self>)> {
        use Argument::{Nothing, Weapon, Word};
        let (maneuver, action) = (|it| Nothing(Self::Maneuver(it)), |it| Nothing(Self::Action(it)));
        vec![
            ("accelerate", maneuver(Maneuver::Accelerate)),
            ("decelerate", maneuver(Maneuver::Decelerate)),
            ("punch_it", maneuver(Maneuver::PunchIt)),
            ("close_in", maneuver(Maneuver::CloseIn)),
            ("withdraw", maneuver(Maneuver::Withdraw)),
            ("flank", Word(Zone::words(), |word| Some(Self::Maneuver(Maneuver::Flank(zone(word)?))))),
            ("come_about", Word(Zone::words(), |word| Some(Self::Maneuver(Maneuver::ComeAbout(zone(word)))))),
            ("evasive", maneuver(Maneuver::Evasive)),
            ("stay_on_target", maneuver(Maneuver::StayOnTarget)),
            ("angle_shields", Word(&["fore", "port", "starboard", "aft", "even"], angle_shields)),
            ("aim", maneuver(Maneuver::Aim)),
            ("true_aim", maneuver(Maneuver::TrueAim)),
            ("prepare", Weapon(Self::Maneuver(Maneuver::Prepare))),
            ("assist", maneuver(Maneuver::Assist)),
            ("brace", maneuver(Maneuver::Brace)),
            ("koiogran_turn", maneuver(Maneuver::KoiogranTurn)),
            ("full_throttle", maneuver(Maneuver::FullThrottle)),
            ("attack", Weapon(Self::Action(Action::Attack))),
            ("autofire", Weapon(Self::Action(Action::Autofire))),
            ("concentrated_barrage", Weapon(Self::Action(Action::ConcentratedBarrage))),
            ("overwhelming_barrage", Weapon(Self::Action(Action::OverwhelmingBarrage))),
            ("blanket_barrage", Weapon(Self::Action(Action::BlanketBarrage))),
            ("gain_advantage", action(Action::GainAdvantage)),
            ("damage_control", Word(Repair::words(), damage_control)),
            ("jump", action(Action::Jump)),
            ("restart", action(Action::Restart)),
            ("boost_shields", Word(Zone::words(), |word| Some(Self::Action(Action::BoostShields(zone(word)))))),
            ("copilot", action(Action::Copilot)),
            ("plot_course", action(Action::PlotCourse)),
            ("fire_discipline", action(Action::FireDiscipline)),
            ("manual_repairs", action(Action::ManualRepairs)),
            ("slice", action(Action::Slice)),
            ("spoof_missiles", action(Action::SpoofMissiles)),
            ("target_lock", action(Action::TargetLock)),
            ("brilliant_evasion", action(Action::BrilliantEvasion)),
            ("destiny", Nothing(Self::Destiny)),
        ]
    }

    fn step(self) -> Option<Step> {
        Some(self)
    }
}

fn zone(word: Option<&str>) -> Option<Zone> {
    word.and_then(Zone::from_word)
}

fn angle_shields(word: Option<&str>) -> Option<Step> {
    let angle = word.map_or(Angle::Auto, |word| Zone::from_word(word).map_or(Angle::Even, Angle::To));
    Some(Step::Maneuver(Maneuver::AngleShields(angle)))
}

fn damage_control(word: Option<&str>) -> Option<Step> {
    word.and_then(Repair::from_word).map(|repair| Step::Action(Action::DamageControl(repair)))
}
