//! A run's answer, in words.

use crate::report::document::{Span, Text, text};
use crate::report::number::{chance_with_interval, counted, percent, percent_to};
use crate::scenario::{Encounter, FightMetric, Measure, SideMetric};
pub use crate::stats::{Difficulty, party};
use crate::stats::{Results, unclear_objective};

/// The least share of an entry's ships whose loss to collisions is worth a word.
const NOTABLE: f64 = 0.01;

impl Difficulty {
    /// For the party.
    pub fn of_run(results: &Results) -> Option<Self> {
        let win = results.value(Measure::Side(party(results.encounter()), SideMetric::Win));
        Self::unless_timeouts(win, results.value(Measure::Fight(FightMetric::Timeout)))
            .filter(|_| unclear_objective(results.encounter()).is_none())
    }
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
pub fn answer(results: &Results) -> Text {
    let encounter = results.encounter();
    let party = party(encounter);
    let [ours, theirs] = [party, party.enemy()].map(|side| {
        let win = results.estimate(Measure::Side(side, SideMetric::Win)).map(chance_with_interval);
        text!("{} {}", &encounter.sides[side].name, win)
    });
    let wins = super::sorties::answer(results).unwrap_or_else(|| text!("Wins: {}, {}.", ours, theirs));
    let (name, fight) = (&encounter.sides[party].name, if encounter.next.is_some() { "run" } else { "fight" });
    let losses = Text::strong(percent_to(results.value(Measure::Side(party, SideMetric::AnyLost)), 0));
    let losses = text!("a ship lost in {} of {}s", losses, fight);
    let verdict = match Difficulty::of_run(results) {
        Some(difficulty) => text!("For {} this {} is {}, with {}.", name, fight, difficulty.to_string(), losses),
        None => cannot_play(encounter)
            .unwrap_or_else(|| text!("Too many fights time out to say how hard it is for {}, with {}.", name, losses)),
    };
    text!("{} {}", wins, verdict)
}

/// Where to turn for what an expert would do. `None` if some are flying already.
pub fn better_play(encounter: &Encounter) -> Option<Text> {
    (!encounter.has_experts()).then(|| {
        text!(
            "The crews follow their scripts. `dogfight advise` shows what an expert would do differently, and what \
             that is worth."
        )
    })
}

/// Why there is no word for the difficulty, if an objective is unclear.
pub fn cannot_play(encounter: &Encounter) -> Option<Text> {
    Some(text!(
        "The stock crews cannot tell how to play for {}, so this does not say how hard it is for {}. Give them a \
         policy of your own, or add `--expert all`.",
        Span::Code(unclear_objective(encounter)?.to_owned()),
        &encounter.sides[party(encounter)].name
    ))
}

/// The fight's length, the outcomes that are nobody's win, and the losses that are nobody's doing.
pub fn length(results: &Results) -> String {
    let value = |metric| results.value(Measure::Fight(metric));
    let mut text = format!("It lasts {:.1} rounds on average.", value(FightMetric::Rounds));
    for (metric, ending) in [(FightMetric::Draw, "are draws"), (FightMetric::Timeout, "time out")] {
        if value(metric) > 0.0 {
            text += &format!(" {} of fights {ending}.", percent(value(metric)));
        }
    }
    let ships = results.encounter().listed_ships().into_iter().map(|entry| (entry, results.crashed(entry)));
    let crashes = ships.filter(|&(_, share)| share >= NOTABLE);
    let crashes: Vec<_> = crashes
        .map(|(entry, share)| format!("{} of {}", percent_to(share, 0), results.encounter().ships[entry].name))
        .collect();
    if !crashes.is_empty() {
        text += &format!(" Ships lost to collisions, and not to gunfire: {}.", crashes.join(", "));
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
