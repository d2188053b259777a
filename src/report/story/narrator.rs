//! Lays events out as indented lines.

use super::phrases::{self, band, pending};
use super::{Beat, BeatKind, Detail};
use crate::engine::{Ending, Event, LineRef, Outcome, Setup, Skip, State, UnitChange, UnitEvent, UnitId};
use crate::policy::List;
use crate::report::document::{Span, Text, text};
use crate::rules::{Quality, Skill};

pub fn narrate(setup: &Setup<'_>, events: &[Event], detail: Detail) -> Vec<Beat> {
    setup.with_opening_state(|state| narrate_in(state, events, detail))
}

fn narrate_in(state: &State<'_>, events: &[Event], detail: Detail) -> Vec<Beat> {
    let mut narrator = Narrator {
        state,
        detail,
        beats: Vec::new(),
        depth: 0,
        reading: Vec::new(),
        changing: None,
        lost_earlier: Vec::new(),
    };
    for &event in events {
        let told = narrator.beats.len();
        narrator.tell(event);
        let is_told =
            narrator.beats.len() > told || matches!(event, Event::Changed(unit, _) if narrator.changing == Some(unit));
        narrator.beats.last_mut().filter(|_| is_told).into_iter().for_each(|beat| beat.events.push(event));
    }
    narrator.beats
}

struct Narrator<'s, 'p> {
    /// Only for names.
    state: &'s State<'p>,
    detail: Detail,
    beats: Vec<Beat>,
    /// The depth of what is told outside any line.
    depth: usize,
    /// The beats of the lines being read, outermost first.
    reading: Vec<usize>,
    /// The unit whose changes the last beat lists.
    changing: Option<UnitId>,
    /// In an earlier sortie. Nothing more is told of them.
    lost_earlier: Vec<UnitId>,
}

impl Narrator<'_, '_> {
    fn say(&mut self, kind: BeatKind, text: impl Into<Text>) {
        let text = text.into();
        self.beats.push(Beat { depth: self.depth + self.reading.len(), kind, text, events: Vec::new() });
    }

    fn note(&mut self, text: String) {
        self.say(BeatKind::Detail, text);
    }

    fn open(&mut self, depth: usize, kind: BeatKind, text: String) {
        self.depth = depth;
        self.say(kind, text);
        self.depth = depth + 1;
    }

    fn tell(&mut self, event: Event) {
        let changing = self.changing.take();
        let state = self.state;
        let (unit, member) = (|id| phrases::unit(state, id), |id| phrases::member(state, id));
        let side = |side| &state.encounter().sides[side].name;
        match event {
            Event::FightBegins => self.open(0, BeatKind::Heading, "Initiative".to_owned()),
            Event::Unit(id, event @ UnitEvent::WasLostEarlier) => {
                self.note(format!("{}{}", unit(id), phrases::event(state, id, event)));
                self.lost_earlier.push(id);
            }
            Event::Changed(id, _) if self.lost_earlier.contains(&id) => {}
            Event::Initiative { member: id, .. } if self.lost_earlier.contains(&state[id].unit.id()) => {}
            Event::Initiative { member: id, skill, check, roll } => {
                self.say(BeatKind::Roll, rolled(format!("{}, {}", member(id), skill.title()), check.pool(), roll));
            }
            Event::RoundBegins(round) => self.open(0, BeatKind::Heading, format!("Round {round}")),
            Event::RoundEnds => self.depth = 1,
            Event::TurnBegins(id) => self.open(1, BeatKind::Turn, member(id)),
            Event::FightEnds { round, ending } => {
                self.reading.clear();
                let ending = match ending {
                    Ending::Won(winner) => format!("The fight ends in round {round}: a win for {}.", side(winner)),
                    Ending::Draw => format!("The fight ends in round {round}: a draw."),
                    Ending::Timeout => format!("The fight is undecided after round {round}: a timeout."),
                };
                self.open(0, BeatKind::Ending, ending);
            }
            Event::Objective { side: whose, wins } => {
                let faction = &state.encounter().sides[whose];
                let (verb, condition) = if wins { ("wins", &faction.wins_if) } else { ("loses", &faction.loses_if) };
                let text = format!(
                    "{} {verb} if {}, and that now holds",
                    faction.name,
                    condition.as_ref().map_or("", |it| &it.text.text)
                );
                self.depth = 1;
                self.note(text);
            }
            Event::LineBegins(line) => {
                self.say(BeatKind::Line, self.line_text(line));
                self.reading.push(self.beats.len() - 1);
            }
            Event::LineEnds { line, again, outcome } => self.close_line(line, again, outcome),
            Event::Targets { target, distance } => {
                self.note(format!("targets {}, at {} range", unit(target), band(state, distance)))
            }
            Event::Fires { unit: firer, mount, target, zone } => {
                let weapon = state[firer].ship().weapon(mount.into());
                let kind = if weapon.has(Quality::Ion) && !weapon.name.is("ion") { " (ion)" } else { "" };
                self.note(format!("{}{kind} at {}'s {zone} zone", weapon.name, unit(target)));
            }
            Event::Rolls { skill, check, roll } => {
                self.say(BeatKind::Roll, rolled(skill.map_or("Guided".to_owned(), Skill::title), check.pool(), roll));
            }
            Event::ForceDice { dice, points } => {
                self.say(BeatKind::Roll, rolled("Force", "w".repeat(dice.into()), format!("{points} light")));
            }
            Event::RollBecomes(roll) => self.say(BeatKind::Roll, format!("the roll becomes: {roll}")),
            Event::Hit { target, damage: 0, .. } => self.note(format!("{} is hit, but takes no damage", unit(target))),
            Event::Hit { target, damage, ion } => {
                self.note(format!(
                    "{} is hit for {damage} {}",
                    unit(target),
                    if ion { "system strain" } else { "hull trauma" }
                ));
            }
            Event::CriticalHit { unit: id, result } => {
                let result =
                    result.map_or(", which costs it a ship".to_owned(), |(roll, hit)| format!(": {roll}, {hit}"));
                self.note(format!("{} suffers a Critical Hit{result}", unit(id)));
            }
            Event::CrewStrain { member: id, strain } => {
                self.note(format!(
                    "{}: crew strain {strain}/{}",
                    member(id),
                    state[id].role.character().strain_threshold
                ));
            }
            Event::CrewOut(id) => self.note(format!("{}: OUT", member(id))),
            // Its repair is told.
            Event::Unit(_, UnitEvent::EffectEnds(ended)) if ended.is_only_damage() => {}
            Event::Unit(id, event) => self.note(format!("{}{}", unit(id), phrases::event(state, id, event))),
            Event::Changed(id, change) => self.tell_change(id, change, changing),
            Event::Destiny(whose, points) => self.note(format!("{}: Destiny {points}", side(whose))),
            Event::SidePending(whose, dice) => {
                if let Some(pending) = pending(dice) {
                    self.note(format!("{}: {pending}", side(whose)));
                }
            }
        }
    }

    /// Changes to one unit share a line.
    fn tell_change(&mut self, unit: UnitId, change: UnitChange, changing: Option<UnitId>) {
        let tells_positions = self.detail != Detail::Brief || self.state.encounter().race.is_some();
        let is_wanted = tells_positions || !matches!(change, UnitChange::Position(_));
        self.changing = changing;
        let Some(phrase) = phrases::change(self.state, unit, change).filter(|_| is_wanted) else { return };
        match self.beats.last_mut().filter(|_| changing == Some(unit)) {
            Some(beat) => beat.text += &format!(", {phrase}"),
            None => self.note(format!("{}: {phrase}", phrases::unit(self.state, unit))),
        }
        self.changing = Some(unit);
    }

    fn line_text(&self, line: LineRef) -> String {
        let encounter = self.state.encounter();
        let ship = &encounter.ships[line.entry];
        let written = encounter.lines(&ship.crew[line.crew], line.list)[line.line];
        let text = if self.detail == Detail::Brief { written.without_condition() } else { &written.text };
        match line.list {
            List::Script => text.to_owned(),
            List::Spend | List::Threat => format!("{}: {text}", line.list),
            List::React => format!("{} reacts: {text}", ship.name),
        }
    }

    fn close_line(&mut self, line: LineRef, again: bool, outcome: Outcome) {
        let (Some(index), Err(reason)) = (self.reading.pop(), outcome) else { return };
        let is_shown = match self.detail {
            Detail::Brief => false,
            Detail::Usual => line.list == List::Script || reason != Skip::NothingToSpend,
            Detail::All => true,
        };
        if is_shown && !again {
            self.beats[index].kind = BeatKind::Skipped;
            self.beats[index].text += &format!("  (skipped: {reason})");
        } else {
            self.beats.truncate(index);
        }
    }
}

/// `Gunnery yygpp: 2 successes`.
fn rolled(check: impl Into<Text>, pool: impl ToString, result: impl ToString) -> Text {
    text!("{} {}: {}", check, Span::Dice(pool.to_string()), result.to_string())
}
