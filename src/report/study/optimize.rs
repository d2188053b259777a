//! An optimized policy: its TOML, what each line is worth, and its gain over each stock policy.

use serde_json::{Value, json};

use super::sweep::{bar_scale, scaled_bar};
use super::{Answer, estimate_json, row, sheet, words};
use crate::output::File;
use crate::report::number::{counted, thousands};
use crate::report::sheet::{Sheet, cells};
use crate::report::terminal::table;
use crate::rules::Keyword;
use crate::study::{Difference, Optimized, PolicyLine, Rival, Sample, SeatPolicy};

const POLICY_FILE: &str = "optimize.toml";
const HOW_TO_FOLLOW: &str = "Each turn, read `script` from the top and do every line that you still can. `push` pays 2 \
                             crew strain for a second maneuver. After a roll, spend the symbols in the order of \
                             `spend`.";

impl Optimized {
    /// Whether the policy found is clearly better than this one.
    pub fn beats(&self, rival: &Rival) -> bool {
        rival.gain.is_some_and(|gain| gain.is_clear() && self.objective.sense.merit(gain.value()) > 0.0)
    }

    /// Of the policy, or of them all together.
    pub fn name(&self) -> &str {
        if self.side.is_some() { "optimized" } else { &self.policies[0].name }
    }

    /// `the pilot of gold`, or a side's name.
    pub fn owner(&self) -> String {
        let SeatPolicy { ship, crew, .. } = &self.policies[0];
        let crew = if ["pilot", "batteries"].contains(&crew.as_str()) { format!("the {crew}") } else { crew.clone() };
        self.side.clone().unwrap_or_else(|| format!("{crew} of {ship}"))
    }

    /// Each with its list, and for a side with its policy too.
    pub fn lines(&self) -> impl Iterator<Item = (String, &PolicyLine)> {
        self.policies.iter().flat_map(|policy| {
            let prefix = if self.side.is_some() { format!("{} ", policy.name) } else { String::new() };
            policy.lines.iter().map(move |line| (format!("{prefix}{}", line.list), line))
        })
    }

    fn against_the_expert(&self) -> Option<String> {
        let (metric, gain) = (&self.objective.metric, self.expert.gain?);
        let (value, gap) = (words::value(metric, self.expert.estimate), words::change_in_units(metric, gain.estimate));
        let verdict = match (gain.is_clear(), self.beats(&self.expert)) {
            (false, _) => "is level with",
            (true, true) => "is ahead of",
            (true, false) => "falls short of",
        };
        Some(format!(" It {verdict} the expert, at {value}: {gap}."))
    }

    fn change(&self, change: Option<Difference>) -> String {
        change.map_or(words::NOTHING.to_owned(), |change| words::change(&self.objective.metric, change.estimate))
    }
}

impl Answer for Optimized {
    const COMMAND: &'static str = "optimize";
    const COLUMNS: &'static [&'static str] = &["policy", "role", "gain", "gain_low", "gain_high"];
    const USES_THE_SCENARIOS_PILOTS: bool = false;
    const OTHER_FILES: &'static [&'static str] = &[POLICY_FILE];

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> String {
        let metric = &self.objective.metric;
        let who = self.owner();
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
                 found gives {}.{}",
                best.name,
                words::value(metric, self.estimate),
                self.against_the_expert().unwrap_or_default()
            );
        }
        let mut text = format!(
            "This {} for {who} puts {name} at {value}.",
            if self.side.is_some() { "set of policies" } else { "policy" }
        );
        text.extend(self.best_stock().map(|stock| format!(" It beats the best stock policy, {}.", gain(stock))));
        let own = self.rivals.iter().find(|rival| !rival.is_stock);
        text.extend(own.map(|own| format!(" It beats the scenario's own, {}.", gain(own))));
        text.extend(self.against_the_expert());
        text
    }

    fn tables(&self) -> String {
        let metric = &self.objective.metric;
        let line = |(list, it): (String, &PolicyLine)| {
            let worth = if it.is_idle { "idle in this fight".to_owned() } else { self.change(it.worth) };
            vec![list, it.text.clone(), worth]
        };
        let worth = table(&["list", "line", &words::change_header(metric, "worth")], 2, self.lines().map(line));

        let scale = bar_scale(
            metric,
            self.rivals.iter().map(|rival| rival.estimate).chain([self.estimate, self.expert.estimate]),
        );
        let entry = |name: String, estimate, gain: String| {
            vec![name, scaled_bar(estimate, scale), words::value_with_interval(metric, estimate), gain]
        };
        let rivals = self.rivals.iter().chain([&self.expert]).map(|rival| {
            let name = format!("{}{}", rival.name, if rival.is_current { " (now)" } else { "" });
            entry(name, rival.estimate, self.change(rival.gain))
        });
        let header = ["policy", "", &metric.to_string(), &words::change_header(metric, "gain over it")];
        let field =
            table(&header, 2, [entry(self.name().to_owned(), self.estimate, String::new())].into_iter().chain(rivals));
        let (tried, fresh) = (thousands(self.tried), counted(self.sample.trials, "fight"));
        let note = format!("The search tried {tried} policies. These figures are from {fresh} that it never saw.");
        [
            self.policy_toml.clone() + &words::footnote(HOW_TO_FOLLOW),
            words::section("Each line, against the policy without it", &worth),
            words::section("Against the stock policies and the expert", &field) + &words::footnote(&note),
        ]
        .join("\n")
    }

    fn sheet(&self) -> Sheet {
        let row = |policy: &str, role: &str, estimate, gain: Option<Difference>| {
            let ends = gain.map(|gain| gain.estimate.interval());
            let own = cells![policy, role, gain.map(|it| it.value()), ends.map(|it| it.0), ends.map(|it| it.1)];
            row(&self.sample, &self.objective.metric, estimate, self.sample.trials, own)
        };
        let found = row(self.name(), "found", self.estimate, self.best_stock().and_then(|stock| stock.gain));
        let expert = row(&self.expert.name, "expert", self.expert.estimate, self.expert.gain);
        let rivals =
            self.rivals.iter().map(|it| row(&it.name, if it.is_stock { "stock" } else { "own" }, it.estimate, it.gain));
        sheet(Self::COLUMNS.iter().copied(), [found].into_iter().chain(rivals).chain([expert]))
    }

    fn details(&self) -> Value {
        let line = |line: &PolicyLine| {
            let worth = estimate_json(line.worth.map(|it| it.estimate));
            json!({ "list": line.list.word(), "text": line.text, "worth": worth })
        };
        let policy = |SeatPolicy { ship, crew, name, lines }: &SeatPolicy| json!({ "ship": ship, "crew": crew, "policy": name, "lines": lines.iter().map(line).collect::<Value>() });
        let (stock, first) = (self.best_stock(), &self.policies[0]);
        json!({
            "ship": first.ship,
            "crew": first.crew,
            "metric": self.objective.metric.to_string(),
            "sense": self.objective.sense.to_string(),
            "policy": first.name,
            "toml": self.policy_toml,
            "lines": first.lines.iter().map(line).collect::<Value>(),
            "estimate": estimate_json(self.estimate),
            "best_stock": stock.map(|stock| &stock.name),
            "gain": estimate_json(stock.and_then(|stock| stock.gain).map(|gain| gain.estimate)),
            "tried": self.tried,
            "side": self.side,
            "policies": self.policies.iter().map(policy).collect::<Value>(),
            "expert": estimate_json(self.expert.estimate),
            "gain_over_expert": estimate_json(self.expert.gain.map(|gain| gain.estimate)),
        })
    }

    fn other_files(&self) -> Vec<File<'static>> {
        vec![File::new(POLICY_FILE, self.policy_toml.clone())]
    }
}
