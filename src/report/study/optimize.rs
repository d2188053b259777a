//! An optimized policy: its TOML, what each line is worth, and its gain over each stock policy.

use serde_json::{Value, json};

use super::sweep::{bar_scale, scaled_bar};
use super::{Answer, estimate_json, row, sheet, words};
use crate::report::files::File;
use crate::report::number::{counted, thousands};
use crate::report::sheet::{Sheet, cells};
use crate::report::terminal::table;
use crate::rules::Keyword;
use crate::study::{Difference, Optimized, PolicyLine, Rival, Sample};

const POLICY_FILE: &str = "optimize.toml";
const HOW_TO_FOLLOW: &str = "Each turn, read `script` from the top and do every line that you still can. `push` pays 2 \
                             crew strain for a second maneuver. After a roll, spend the symbols in the order of \
                             `spend`.";

impl Optimized {
    /// Whether the policy found is clearly better than this one.
    pub fn beats(&self, rival: &Rival) -> bool {
        rival.gain.is_some_and(|gain| gain.is_clear() && self.objective.sense.merit(gain.value()) > 0.0)
    }

    fn change(&self, change: Option<Difference>) -> String {
        change.map_or(words::NOTHING.to_owned(), |change| words::change(&self.objective.metric, change.estimate))
    }
}

impl Answer for Optimized {
    const COMMAND: &'static str = "optimize";
    const USES_THE_SCENARIOS_PILOTS: bool = false;
    const OTHER_FILES: &'static [&'static str] = &[POLICY_FILE];

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> String {
        let metric = &self.objective.metric;
        let who = format!("{} of {}", if self.crew == "pilot" { "the pilot" } else { &self.crew }, self.ship);
        let (name, value) = (words::name(metric), words::value_with_interval(metric, self.estimate));
        let gain = |rival: &Rival| {
            let gain = rival.gain.map_or(words::NOTHING.to_owned(), |it| words::change_in_units(metric, it.estimate));
            format!("{}, at {}: {gain}", rival.name, words::value(metric, rival.estimate))
        };
        let Some(best) = self.rivals.first().filter(|_| self.estimate.is_some()) else {
            return format!("No policy for {who} gives {name} a value.");
        };
        if !self.beats(best) {
            let held = words::value_with_interval(metric, best.estimate);
            return format!(
                "The search found nothing for {who} that clearly beats {}, which puts {name} at {held}. The best that it \
                 found gives {}.",
                best.name,
                words::value(metric, self.estimate)
            );
        }
        let mut text = format!("This policy for {who} puts {name} at {value}.");
        text.extend(self.best_stock().map(|stock| format!(" It beats the best stock policy, {}.", gain(stock))));
        let own = self.rivals.iter().find(|rival| !rival.is_stock);
        text.extend(own.map(|own| format!(" It beats the scenario's own, {}.", gain(own))));
        text
    }

    fn tables(&self) -> String {
        let metric = &self.objective.metric;
        let line = |it: &PolicyLine| {
            let worth = if it.is_idle { "idle in this fight".to_owned() } else { self.change(it.worth) };
            vec![it.list.word().to_owned(), it.text.clone(), worth]
        };
        let worth = table(&["list", "line", &words::change_header(metric, "worth")], 2, self.lines.iter().map(line));

        let scale = bar_scale(metric, self.rivals.iter().map(|rival| rival.estimate).chain([self.estimate]));
        let entry = |name: String, estimate, gain: String| {
            vec![name, scaled_bar(estimate, scale), words::value_with_interval(metric, estimate), gain]
        };
        let rivals = self.rivals.iter().map(|rival| {
            let name = format!("{}{}", rival.name, if rival.is_current { " (now)" } else { "" });
            entry(name, rival.estimate, self.change(rival.gain))
        });
        let header = ["policy", "", &metric.to_string(), &words::change_header(metric, "gain over it")];
        let field =
            table(&header, 2, [entry(self.name.clone(), self.estimate, String::new())].into_iter().chain(rivals));
        let (tried, fresh) = (thousands(self.tried), counted(self.sample.trials, "fight"));
        let note = format!("The search tried {tried} policies. These figures are from {fresh} that it never saw.");
        [
            self.policy_toml.clone() + &words::footnote(HOW_TO_FOLLOW),
            words::section("Each line, against the policy without it", &worth),
            words::section("Against the stock policies", &field) + &words::footnote(&note),
        ]
        .join("\n")
    }

    fn sheet(&self) -> Sheet {
        let row = |policy: &str, role: &str, estimate, gain: Option<Difference>| {
            let ends = gain.map(|gain| gain.estimate.interval());
            let own = cells![policy, role, gain.map(|it| it.value()), ends.map(|it| it.0), ends.map(|it| it.1)];
            row(&self.sample, &self.objective.metric, estimate, self.sample.trials, own)
        };
        let found = row(&self.name, "found", self.estimate, self.best_stock().and_then(|stock| stock.gain));
        let rivals =
            self.rivals.iter().map(|it| row(&it.name, if it.is_stock { "stock" } else { "own" }, it.estimate, it.gain));
        sheet(["policy", "role", "gain", "gain_low", "gain_high"], [found].into_iter().chain(rivals))
    }

    fn details(&self) -> Value {
        let line = |line: &PolicyLine| {
            let worth = estimate_json(line.worth.map(|it| it.estimate));
            json!({ "list": line.list.word(), "text": line.text, "worth": worth })
        };
        let stock = self.best_stock();
        json!({
            "ship": self.ship,
            "crew": self.crew,
            "metric": self.objective.metric.to_string(),
            "sense": self.objective.sense.to_string(),
            "policy": self.name,
            "toml": self.policy_toml,
            "lines": self.lines.iter().map(line).collect::<Value>(),
            "estimate": estimate_json(self.estimate),
            "best_stock": stock.map(|stock| &stock.name),
            "gain": estimate_json(stock.and_then(|stock| stock.gain).map(|gain| gain.estimate)),
            "tried": self.tried,
        })
    }

    fn other_files(&self) -> Vec<File<'static>> {
        vec![File::new(POLICY_FILE, self.policy_toml.clone())]
    }
}
