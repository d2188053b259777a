//! Every rule that a policy can name. Its word in a policy is its name here, in snake case.

use strum::EnumCount;

use super::actions::{
    attack, barrages, boost_shields, copilot, damage_control, fire, fire_discipline, gain_the_advantage, jump,
    plot_course, restart, slice, spoof_missiles, target_lock, work,
};
use super::combat::reactions::{Moment, ReactionRule};
use super::flow::destiny;
use super::flow::skip::{Outcome, Skip, require};
use super::flow::spending::{PurchaseEntry, purchase};
use super::flow::step::{Price, StepEntry, Time, step};
use super::genesys::movement;
use super::maneuvers::{aim, angle_deflector_shields, assist, evasive_maneuvers, fly, speed, stay_on_target, turning};
use super::model::hooks::Hooks;
use super::purchases::{called_shots, critical_hit, extra_hit, flying, mishaps, pending_dice};
use super::qualities::{blast, burn, guided, hampering, prepare};
use super::specials::{answers, using};
use super::squadrons::{self, formations, symbols};
use super::talents::{
    barrel_roll, brilliant_evasion, corellian_sendoff, dead_to_rights, debilitating_shot, field_commander, full_stop,
    full_throttle, hindering_shot, hold_together, koiogran_turn, outmaneuver, overwhelm_defenses, sniper_shot,
    true_aim,
};
use super::{Choice, Fight, Need, Rule, Seat, State, Turn, UnspentSymbols};
use crate::policy::{Argument, Line, List, Prefix, Verb};
use crate::rules::{Keyword, table};

table! {
    /// A verb of `script`.
    pub enum Step: StepEntry {
        Accelerate => step!(speed::ACCELERATE),
        Decelerate => step!(speed::DECELERATE),
        PunchIt => step!(speed::PUNCH_IT),
        CloseIn => step!(fly::CLOSE_IN),
        Withdraw => step!(fly::WITHDRAW),
        FlyToDestination => step!(fly::TO_DESTINATION),
        Flank => step!(turning::FLANK),
        ComeAbout => step!(turning::COME_ABOUT),
        Evasive => step!(evasive_maneuvers::EVASIVE_MANEUVERS),
        StayOnTarget => step!(stay_on_target::STAY_ON_TARGET),
        AngleShields => step!(angle_deflector_shields::ANGLE_SHIELDS),
        Aim => step!(aim::AIM),
        TrueAim => step!(true_aim::TRUE_AIM),
        Prepare => step!(prepare::PREPARE),
        Assist => step!(assist::ASSIST),
        KoiogranTurn => step!(koiogran_turn::KOIOGRAN_TURN),
        FullThrottle => step!(full_throttle::AS_MANEUVER),
        FullThrottleAction => step!(full_throttle::AS_ACTION),
        Fire => step!(fire::FIRE),
        FireInPassing => step!(fire::IN_PASSING),
        Attack => step!(attack::ATTACK),
        Autofire => step!(attack::AUTOFIRE),
        ConcentratedBarrage => step!(barrages::CONCENTRATED),
        OverwhelmingBarrage => step!(barrages::OVERWHELMING),
        BlanketBarrage => step!(barrages::BLANKET),
        GainAdvantage => step!(gain_the_advantage::GAIN_THE_ADVANTAGE),
        DamageControl => step!(damage_control::DAMAGE_CONTROL),
        Jump => step!(jump::JUMP),
        Restart => step!(restart::RESTART),
        BoostShields => step!(boost_shields::BOOST_SHIELDS),
        Copilot => step!(copilot::COPILOT),
        PlotCourse => step!(plot_course::PLOT_COURSE),
        FireDiscipline => step!(fire_discipline::FIRE_DISCIPLINE),
        ManualRepairs => step!(damage_control::MANUAL_REPAIRS),
        Slice => step!(slice::SLICE),
        SpoofMissiles => step!(spoof_missiles::SPOOF_MISSILES),
        TargetLock => step!(target_lock::TARGET_LOCK),
        BrilliantEvasion => step!(brilliant_evasion::BRILLIANT_EVASION),
        Destiny => step!(destiny::UPGRADE_OWN_CHECK),
        CorellianSendoff => step!(corellian_sendoff::CORELLIAN_SENDOFF),
        FieldCommander => step!(field_commander::FIELD_COMMANDER),
        FullStop => step!(full_stop::FULL_STOP),
        HinderingShot => step!(hindering_shot::HINDERING_SHOT),
        Outmaneuver => step!(outmaneuver::OUTMANEUVER),
        SniperShot => step!(sniper_shot::SNIPER_SHOT),
        Use => step!(using::USE),
        UseAsManeuver => step!(using::AS_MANEUVER),
        UseAsAction => step!(using::AS_ACTION),
        Work => step!(work::WORK),
        FormSquadron => step!(squadrons::FORM_SQUADRON),
        Formation => step!(formations::FORMATION),
        Disband => step!(squadrons::DISBAND),
        UseAsPilotManeuver => step!(using::AS_PILOT_MANEUVER),
        ForcedCloseIn => step!(movement::CLOSE_IN),
        ForcedWithdraw => step!(movement::WITHDRAW),
        ForcedToDestination => step!(movement::TO_DESTINATION),
    }
}

table! {
    /// A verb of `spend`.
    pub enum Spend: PurchaseEntry {
        ExtraHit => purchase!(extra_hit::EXTRA_HIT),
        Crit => purchase!(critical_hit::CRIT),
        BigCrit => purchase!(critical_hit::BIG_CRIT),
        Blast => purchase!(blast::BLAST),
        Guided => purchase!(guided::GUIDED),
        BoostAlly => purchase!(pending_dice::BOOST_ALLY),
        BoostSelf => purchase!(pending_dice::BOOST_SELF),
        Hinder => purchase!(pending_dice::HINDER),
        Maneuver => purchase!(flying::MANEUVER),
        BreakAim => purchase!(flying::BREAK_AIM),
        UpgradeSelf => purchase!(pending_dice::UPGRADE_SELF),
        UpgradeTarget => purchase!(pending_dice::UPGRADE_TARGET),
        KnockOut => purchase!(called_shots::KNOCK_OUT),
        Cripple => purchase!(called_shots::CRIPPLE),
        StrayBlast => purchase!(blast::STRAY_BLAST),
        Ensnare => purchase!(hampering::ENSNARE),
        Concussive => purchase!(hampering::CONCUSSIVE),
        Disorient => purchase!(hampering::DISORIENT),
        Burn => purchase!(burn::BURN),
        DeadToRights => purchase!(dead_to_rights::DEAD_TO_RIGHTS),
        DebilitatingShot => purchase!(debilitating_shot::DEBILITATING_SHOT),
        OverwhelmDefenses => purchase!(overwhelm_defenses::OVERWHELM_DEFENSES),
        NewFormation => purchase!(symbols::NEW_FORMATION),
        WingmenAttack => purchase!(symbols::WINGMEN_ATTACK),
        SeparateWingman => purchase!(symbols::SEPARATE_WINGMAN),
        KillWingman => purchase!(symbols::KILL_WINGMAN),
        Use => purchase!(answers::BUY),
        Use1 => purchase!(answers::Purchase::<0>::RULE),
        Use2 => purchase!(answers::Purchase::<1>::RULE),
        Use3 => purchase!(answers::Purchase::<2>::RULE),
        Use4 => purchase!(answers::Purchase::<3>::RULE),
        Use5 => purchase!(answers::Purchase::<4>::RULE),
    }
}

table! {
    /// A verb of `[rules] threat`.
    pub enum Threat: PurchaseEntry {
        Strain => purchase!(mishaps::STRAIN),
        Slow => purchase!(flying::SLOW),
        LoseManeuver => purchase!(flying::LOSE_MANEUVER),
        BoostTarget => purchase!(pending_dice::BOOST_TARGET),
        HinderSelf => purchase!(pending_dice::HINDER_SELF),
        UpgradeNext => purchase!(pending_dice::UPGRADE_NEXT),
        WeaponHit => purchase!(mishaps::WEAPON_HIT),
        Collision => purchase!(mishaps::COLLISION),
        TargetManeuver => purchase!(flying::TARGET_MANEUVER),
        LoseInitiative => purchase!(mishaps::LOSE_INITIATIVE),
        Expose => purchase!(mishaps::EXPOSE),
        WingmanStrays => purchase!(symbols::WINGMAN_STRAYS),
        LoseCover => purchase!(symbols::LOSE_COVER),
        FormationBreaks => purchase!(symbols::FORMATION_BREAKS),
        WingmenCollide => purchase!(symbols::WINGMEN_COLLIDE),
        SquadronScatters => purchase!(symbols::SQUADRON_SCATTERS),
    }
}

table! {
    /// A verb of `react`.
    pub enum React: ReactionRule {
        Destiny => destiny::UPGRADE_ENEMY_ATTACK,
        BarrelRoll => barrel_roll::BARREL_ROLL,
        HoldTogether => hold_together::HOLD_TOGETHER,
        PassHit => squadrons::PASS_HIT,
        Use => answers::REACT,
        Use1 => answers::reaction::<0>(),
        Use2 => answers::reaction::<1>(),
        Use3 => answers::reaction::<2>(),
        Use4 => answers::reaction::<3>(),
        Use5 => answers::reaction::<4>(),
    }
}

impl Step {
    pub fn time(self) -> Time {
        self.entry().terms.time
    }

    pub fn fires_a_weapon(self) -> bool {
        self == Self::Fire || (self.time() == Time::Action && self.takes().contains(&Argument::ANY_WEAPON))
    }

    /// Aiming is no use outside one's own turn.
    pub fn is_of_use_out_of_turn(self) -> bool {
        self.time() == Time::Maneuver && !self.entry().terms.keeps_aim
    }

    pub(super) fn bit(self) -> u64 {
        const { assert!(Self::COUNT <= 64) };
        1 << self as u32
    }
}

impl Spend {
    pub fn changes_the_hit(self) -> bool {
        self.entry().terms.changes_the_hit
    }
}

impl React {
    pub fn moment(self) -> Moment {
        self.entry().terms.moment
    }
}

fn list_of(word: &str) -> Option<List> {
    fn within<V: Verb>(word: &str) -> Option<List> {
        V::from_word(word).filter(|verb| !verb.takes().is_empty()).map(|_| V::LIST)
    }
    within::<Step>(word).or(within::<Spend>(word)).or(within::<Threat>(word)).or(within::<React>(word))
}

impl Verb for Step {
    const LIST: List = List::Script;

    fn list_of(word: &str) -> Option<List> {
        list_of(word)
    }

    fn takes(self) -> &'static [Argument] {
        self.entry().terms.takes
    }

    fn takes_prefix(self, prefix: Prefix) -> bool {
        self == Self::Use || self.time().is_paid_by(prefix)
    }
}

impl Rule for Step {
    fn needs(self) -> &'static [Need] {
        self.entry().terms.needs
    }

    fn is_open_to(self, seat: Seat<'_>, argument: Argument) -> Outcome {
        let terms = &self.entry().terms;
        require(seat.is_pilot() || !terms.pilot_only, Skip::PilotOnly)?;
        (terms.open_to)(seat, argument)
    }

    fn add_hooks(self, hooks: &mut Hooks) {
        (self.entry().terms.hooks)(hooks);
    }

    fn lines<'e>(seat: Seat<'e>) -> &'e [Line<Self>] {
        &seat.crew.policy.script
    }
}

/// For the lists whose verbs take no prefix, and no argument but the name after `use`.
macro_rules! plain_verbs {
    ($($verb:ident in |$seat:ident| $lines:expr),*) => {$(
        impl Verb for $verb {
            const LIST: List = List::$verb;

            fn list_of(word: &str) -> Option<List> {
                list_of(word)
            }

            fn takes(self) -> &'static [Argument] {
                match self.word().strip_prefix("use") {
                    None => Argument::NOTHING,
                    Some("") => &[Argument::ANY_SPECIAL_RULE],
                    Some(_) => &[],
                }
            }
        }

        impl Rule for $verb {
            fn needs(self) -> &'static [Need] {
                self.entry().terms.needs
            }

            fn is_open_to(self, seat: Seat<'_>, argument: Argument) -> Outcome {
                (self.entry().terms.open_to)(seat, argument)
            }

            fn add_hooks(self, hooks: &mut Hooks) {
                (self.entry().terms.hooks)(hooks);
            }

            fn lines<'e>($seat: Seat<'e>) -> &'e [Line<Self>] {
                $lines
            }
        }
    )*};
}
plain_verbs!(
    Spend in |seat| &seat.crew.policy.spend,
    Threat in |seat| &seat.encounter.threat,
    React in |seat| &seat.crew.policy.react
);
