//! A run's answer, in words.

use super::number::{chance_with_interval, counted, percent, percent_to};
use crate::rules::{Side, Tier};
use crate::scenario::{Encounter, FightMetric, Measure, SideMetric};
use crate::stats::{GoodPlay, Results};

/// How hard a fight is for a side, by its chance to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Trivial,
    Easy,
    Moderate,
    Hard,
    Daunting,
    Deadly,
}

impl Difficulty {
    pub fn of(win: f64) -> Self {
        match win {
            0.95.. => Self::Trivial,
            0.80.. => Self::Easy,
            0.60.. => Self::Moderate,
            0.40.. => Self::Hard,
            0.20.. => Self::Daunting,
            _ => Self::Deadly,
        }
    }

    /// `None` if timeouts decide it: they are common, and the word would change if they were wins.
    pub fn unless_timeouts(win: f64, timeouts: f64) -> Option<Self> {
        Some(Self::of(win)).filter(|&word| timeouts < 0.1 || word == Self::of(win + timeouts))
    }

    /// For the party.
    pub fn of_run(results: &Results) -> Option<Self> {
        let win = results.value(Measure::Side(party(results.encounter()), SideMetric::Win));
        Self::unless_timeouts(win, results.value(Measure::Fight(FightMetric::Timeout)))
    }
}

/// The side that a GM asks about: the one with player characters, else the one that flies a chain of sorties,
/// else the one listed first.
pub fn party(encounter: &Encounter) -> Side {
    let has_players = |&side: &Side| {
        let mut crews = encounter.ships.iter().filter(|ship| ship.side == side).flat_map(|ship| &ship.crew);
        crews.any(|crew| crew.character.tier == Tier::Pc)
    };
    let sides = encounter.listed_sides();
    sides.into_iter().find(has_players).or(encounter.next.as_ref().map(|next| next.side.0)).unwrap_or(sides[0])
}

/// The file's title, else its id.
pub fn title(results: &Results) -> &str {
    results.scenario().title().unwrap_or(results.scenario().id())
}

/// `1,000,000 fights, seed 1`.
pub fn sample(results: &Results) -> String {
    format!("{}, seed {}", counted(results.trials(), "fight"), results.scenario().seed())
}

/// Who wins and how often: the party first.
pub fn answer(results: &Results) -> String {
    let encounter = results.encounter();
    let party = party(encounter);
    let [ours, theirs] = [party, party.enemy()].map(|side| {
        let win = results.estimate(Measure::Side(side, SideMetric::Win)).map(chance_with_interval);
        format!("{} {}", encounter.sides[side].name, win.unwrap_or_default())
    });
    let name = &encounter.sides[party].name;
    let losses =
        format!("a ship lost in {} of fights", percent_to(results.value(Measure::Side(party, SideMetric::AnyLost)), 0));
    match Difficulty::of_run(results) {
        Some(difficulty) => format!("Wins: {ours}, {theirs}. For {name} this fight is {difficulty}, with {losses}."),
        None => {
            format!("Wins: {ours}, {theirs}. Too many fights time out to say how hard it is for {name}, with {losses}.")
        }
    }
}

/// What would change if the party, or both sides, played well.
pub fn good_play(GoodPlay { party: alone, both }: &GoodPlay) -> String {
    let party = party(alone.encounter());
    let name = &alone.encounter().sides[party].name;
    let is_chain = alone.encounter().success(party) != Measure::Side(party, SideMetric::Win);
    let chance = if is_chain { "chance to win every sortie" } else { "win chance" };
    let [alone, both] = [alone, both].map(|results| {
        let win = results.value(results.encounter().success(party));
        let word = Difficulty::unless_timeouts(win, results.value(Measure::Fight(FightMetric::Timeout)));
        format!("about {} ({})", percent_to(win, 0), word.map_or("many timeouts".to_owned(), |word| word.to_string()))
    });
    format!(
        "That is with scripted pilots. With good play by {name} the {chance} is {alone}, and by both sides {both}. \
         `--expert` practises for longer, and gives the full results."
    )
}

/// For a study of a scenario that has no experts.
pub const SCRIPTED_STUDY: &str = "The scenario's pilots follow scripts, which can fall far short of good play. Add `--expert SIDE` or `--expert all` to see it played well.";

/// The fight's length, and the outcomes that are nobody's win.
pub fn length(results: &Results) -> String {
    let value = |metric| results.value(Measure::Fight(metric));
    let mut text = format!("It lasts {:.1} rounds on average.", value(FightMetric::Rounds));
    for (metric, ending) in [(FightMetric::Draw, "are draws"), (FightMetric::Timeout, "time out")] {
        if value(metric) > 0.0 {
            text += &format!(" {} of fights {ending}.", percent(value(metric)));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_band_starts_at_its_bound() {
        let words = [1.0, 0.95, 0.949, 0.8, 0.6, 0.4, 0.2, 0.199].map(|win| Difficulty::of(win).to_string());
        assert_eq!(words, ["trivial", "trivial", "easy", "easy", "moderate", "hard", "daunting", "deadly"]);
    }
}
