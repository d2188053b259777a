//! Adds up the sorties of one run of a chain, so that every metric describes the whole run.

use strum::EnumCount;

use super::tally::{Counts, RoundTotals, Totals};
use crate::engine::{Encounter, Ending, Fate, Observer, ShipMetric, SortieMetric, State, Unit};
use crate::rules::{BySide, Keyword, Side};

/// Watches the first sortie's rounds, and the whole of each later sortie.
#[derive(Default)]
pub struct Sorties {
    /// Those of the run that is under way.
    flown: Vec<Sortie>,
    /// A sortie's end is told after the whole of the next, so this goes up and then down again.
    current: usize,
}

/// In terms of its own sides, entries and units.
#[derive(Default)]
struct Sortie {
    ending: Option<Ending>,
    rounds: u16,
    lost: BySide<u32>,
    first_loss: BySide<Option<u16>>,
    /// At the end of each round but the last, by unit.
    midway: Vec<Vec<RoundTotals>>,
    units: Vec<UnitEnd>,
    /// By entry. The first sortie's are counted as those of any fight are.
    counts: Vec<Counts>,
}

/// How a unit ended a sortie.
#[derive(Clone, Copy)]
pub(super) struct UnitEnd {
    pub entry: usize,
    pub size: u16,
    pub hull_threshold: i32,
    pub strain_threshold: i32,
    pub totals: Totals,
    /// It was lost in an earlier sortie.
    is_absent: bool,
}

/// A whole run, in terms of the first sortie's sides, entries and units.
pub struct Run {
    /// That of the last sortie that was flown.
    pub(super) ending: Ending,
    pub(super) rounds: u16,
    pub(super) lost: BySide<u32>,
    pub(super) first_loss: BySide<Option<u16>>,
    /// Each as it ended its last sortie, with its deeds in them all.
    pub(super) units: Vec<UnitEnd>,
    /// At the end of each round but the last, by entry.
    pub(super) midway: Vec<Vec<RoundTotals>>,
    /// Of the later sorties, by entry.
    pub(super) counts: Vec<Counts>,
}

impl UnitEnd {
    fn of<'p>(state: &State<'p>, unit: &Unit<'p>) -> Self {
        let mut totals = [0; ShipMetric::COUNT];
        ShipMetric::add_totals(state, unit, &mut totals);
        Self {
            entry: unit.entry.into(),
            size: unit.size,
            hull_threshold: unit.hull_threshold,
            strain_threshold: unit.strain_threshold,
            totals,
            is_absent: unit.has_no_slot && unit.fate == Fate::Destroyed && unit.hull == 0 && unit.crits_taken == 0,
        }
    }

    fn state(&self) -> RoundTotals {
        RoundTotals::of_totals(&self.totals)
    }

    /// Takes on its namesake's deeds in a later sortie, and with `is_same` its state too.
    fn fly_on(&mut self, later: &Self, is_same: bool) {
        use ShipMetric::{Attacks, CritsTaken, DamageDealt, Hits, LostBeforeActing, RoundsSurvived};
        for metric in ShipMetric::all() {
            let (total, more) = (&mut self.totals[metric as usize], later.totals[metric as usize]);
            match metric {
                CritsTaken | Attacks | Hits | DamageDealt => *total += more,
                _ if !is_same => {}
                RoundsSurvived => *total += more,
                LostBeforeActing => *total = more.min(*total),
                _ => *total = more,
            }
        }
    }
}

impl Sorties {
    fn current(&mut self) -> &mut Sortie {
        self.flown.resize_with(self.flown.len().max(self.current + 1), Sortie::default);
        &mut self.flown[self.current]
    }

    /// The run that this fight began. `None` for a fight that stands alone.
    pub fn finish(&mut self, state: &State<'_>, ending: Ending) -> Option<Run> {
        state.encounter().next.as_ref()?;
        self.fight_ends(state, ending);
        let mut flown = std::mem::take(&mut self.flown).into_iter();
        let (first, encounter) = (flown.next()?, state.encounter());
        let mut run = Run {
            ending,
            rounds: first.rounds,
            lost: BySide([0; 2]),
            first_loss: first.first_loss,
            midway: Vec::new(),
            counts: vec![Counts::default(); encounter.ships.len()],
            units: first.units,
        };
        for unit in &run.units {
            run.lost[encounter.ships[unit.entry].side] += unit.totals[ShipMetric::Lost as usize];
        }
        first.midway.into_iter().for_each(|units| run.end_round(units));
        let party = encounter.next.as_ref()?.side.0;
        for (sortie, next) in flown.zip(encounter.sorties().filter_map(|it| it.next.as_ref())) {
            run.add(&sortie, &next.encounter, encounter, next.side.1 != party);
        }
        Some(run)
    }
}

impl Run {
    fn end_round(&mut self, units: Vec<RoundTotals>) {
        let mut entries = vec![RoundTotals::default(); self.counts.len()];
        self.units.iter().zip(units).for_each(|(unit, state)| entries[unit.entry] += state);
        self.midway.push(entries);
    }

    /// Adds a sortie of the `later` encounter, whose ships and weapons go by their names.
    fn add(&mut self, sortie: &Sortie, later: &Encounter, first: &Encounter, are_sides_swapped: bool) {
        let in_first = |side: Side| if are_sides_swapped { side.enemy() } else { side };
        self.ending = match sortie.ending.unwrap_or(self.ending) {
            Ending::Won(side) => Ending::Won(in_first(side)),
            undecided => undecided,
        };
        for side in Side::BOTH {
            self.lost[in_first(side)] += sortie.lost[side];
            let first_loss = &mut self.first_loss[in_first(side)];
            *first_loss = first_loss.or(sortie.first_loss[side].map(|round| self.rounds + round));
        }
        self.rounds += sortie.rounds;
        // They count even on a ship that the first sortie lacks.
        self.counts[0].rules_applied.extend(sortie.counts.iter().flat_map(|it| it.rules_applied.clone()));

        // A unit here, the same one there, and whether it is the same in size. The deeds of one that the first sortie
        // lacks go to the last of its entry.
        let mut pairs = Vec::new();
        for (entry, ship) in first.ships.iter().enumerate() {
            let Some(namesake) = later.ships.iter().position(|it| it.name == ship.name) else { continue };
            let weapon = |index: usize| {
                ship.class.weapons.iter().position(|it| it.name == later.ships[namesake].class.weapons[index].name)
            };
            self.counts[entry].add_by(&sortie.counts[namesake], weapon);
            let (ours, theirs) = (units_of(&self.units, entry), units_of(&sortie.units, namesake));
            for (at, there) in (ours.start..).zip(theirs).filter(|&(_, there)| !sortie.units[there].is_absent) {
                let here = at.min(ours.end - 1);
                pairs.push((here, there, at == here && self.units[here].size == sortie.units[there].size));
            }
        }
        let states: Vec<_> = self.units.iter().map(UnitEnd::state).collect();
        self.end_round(states.clone());
        for round in &sortie.midway {
            let mut states = states.clone();
            pairs.iter().filter(|pair| pair.2).for_each(|&(here, there, _)| states[here] = round[there]);
            self.end_round(states);
        }
        pairs.into_iter().for_each(|(here, there, is_same)| self.units[here].fly_on(&sortie.units[there], is_same));
    }

    /// By metric, over the entry's ships.
    pub(super) fn totals(&self, entry: usize) -> Totals {
        let units = &self.units[units_of(&self.units, entry)];
        std::array::from_fn(|metric| units.iter().map(|unit| unit.totals[metric]).sum())
    }
}

fn units_of(units: &[UnitEnd], entry: usize) -> std::ops::Range<usize> {
    units.partition_point(|it| it.entry < entry)..units.partition_point(|it| it.entry <= entry)
}

impl Observer for Sorties {
    fn round_ends(&mut self, state: &State<'_>) {
        if self.current > 0 || state.encounter().next.is_some() {
            self.current().midway.push(state.units().map(RoundTotals::of_unit).collect());
        }
    }

    fn next_sortie(&mut self) -> Option<&mut dyn Observer> {
        self.current += 1;
        Some(self)
    }

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        let sortie = self.current();
        (sortie.ending, sortie.rounds) = (Some(ending), state.round);
        sortie.lost =
            BySide::new(|side| state.sortie_result(ending, side)[SortieMetric::ShipsLost as usize].max(0) as u32);
        sortie.first_loss = BySide::new(|side| state[side].first_loss.map(u16::from));
        sortie.units = state.units().map(|unit| UnitEnd::of(state, unit)).collect();
    }

    /// Only a later sortie tells it of this, straight after its end.
    fn fights_end(&mut self, state: &State<'_>) {
        let counts = &mut self.current().counts;
        counts.resize(state.encounter().ships.len(), Counts::default());
        state.unit_refs().for_each(|id| counts[usize::from(state[id].entry)].add_unit(state, id));
        self.current -= 1;
    }
}
