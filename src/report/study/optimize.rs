//! An optimized policy: its TOML, what each line is worth, and its gain over each stock policy.

use serde_json::{Value, json};

use super::{Answer, charts, estimate_json, row, sheet, words};
use crate::report::chart::{Interval, Tone};
use crate::report::data::sheet::{Sheet, cells};
use crate::report::document::{Block, Span, Table, Text, Topic, row, text};
use crate::report::number::{counted, thousands};
use crate::rules::Keyword;
use crate::study::{Difference, Optimized, PolicyLine, Rival, Sample, SeatPolicy};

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

    fn against_the_expert(&self) -> Option<Text> {
        let (metric, gain) = (&self.objective.metric, self.expert.gain?);
        let (value, gap) = (words::value(metric, self.expert.estimate), words::change_in_units(metric, gain.estimate));
        let verdict = match (gain.is_clear(), self.beats(&self.expert)) {
            (false, _) => "is level with",
            (true, true) => "is ahead of",
            (true, false) => "falls short of",
        };
        Some(text!(" It {} the expert, at {}: {}.", verdict, value, gap))
    }
}

impl Answer for Optimized {
    const COMMAND: &'static str = "optimize";
    const USES_THE_SCENARIOS_PILOTS: bool = false;
    const OTHER_FILES: &'static [&'static str] = &["optimize.toml"];

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> Text {
        let metric = &self.objective.metric;
        let who = self.owner();
        let (name, value) = (words::name(metric), words::value_with_interval(metric, self.estimate));
        let gain = |rival: &Rival| {
            let gain = rival.gain.map_or(words::NOTHING.into(), |it| words::change_in_units(metric, it.estimate));
            text!("{}, at {}: {}", &rival.name, words::value(metric, rival.estimate), gain)
        };
        let Some(best) = self.rivals.first().filter(|_| self.estimate.is_some()) else {
            return text!("No policy for {} gives {} a value.", who, name);
        };
        if !self.beats(best) {
            return text!(
                "The search found nothing for {} that clearly beats {}, which puts {} at {}. The best that it found \
                 gives {}.{}",
                who,
                &best.name,
                name,
                words::value_with_interval(metric, best.estimate),
                words::value(metric, self.estimate),
                self.against_the_expert()
            );
        }
        let found = if self.side.is_some() { "set of policies" } else { "policy" };
        let mut text = text!("This {} for {} puts {} at {}.", found, who, name, value);
        text += self.best_stock().map(|stock| text!(" It beats the best stock policy, {}.", gain(stock)));
        let own = self.rivals.iter().find(|rival| !rival.is_stock);
        text += own.map(|own| text!(" It beats the scenario's own, {}.", gain(own)));
        text += self.against_the_expert();
        text
    }

    fn blocks(&self) -> Vec<Block> {
        let (metric, sense) = (&self.objective.metric, self.objective.sense);
        let line = |(list, it): (String, &PolicyLine)| {
            let worth = if it.is_idle { "idle in this fight".into() } else { words::change(metric, it.worth) };
            row![list, Span::Source(it.text.clone()), worth]
        };
        let worths = Table::new(["list", "line", &words::change_header(metric, "worth")], 2, self.lines().map(line));
        let lines = self.lines().map(|(list, line)| (format!("{list}: {}", line.text), line.worth));
        let lines = charts::differences("Line", metric, sense, lines);

        let rivals = || self.rivals.iter().chain([&self.expert]);
        let name = |rival: &Rival| format!("{}{}", rival.name, if rival.is_current { " (now)" } else { "" });
        let share = charts::shares(metric, rivals().map(|rival| rival.estimate).chain([self.estimate]));
        let entry = |name, it, gain| row![name, charts::bar(share(it)), words::value_with_interval(metric, it), gain];
        let mut rows = vec![entry(self.name().to_owned(), self.estimate, None)];
        rows.extend(rivals().map(|it| entry(name(it), it.estimate, Some(words::change(metric, it.gain)))));
        let field =
            Table::new(["policy", "", &metric.to_string(), &words::change_header(metric, "gain over it")], 2, rows);
        let mut bars = vec![Interval::of(self.name(), self.estimate, Tone::Blue).map(|it| it.marked(true))];
        bars.extend(rivals().map(|it| Interval::of(name(it), it.estimate, Tone::Grey)));
        let policies = charts::levels("Policy", metric, bars).with_bars();
        let gains = charts::differences("Over", metric, sense, rivals().map(|it| (name(it), it.gain)));

        let (tried, fresh) = (thousands(self.tried), counted(self.sample.trials, "fight"));
        let note = "On the same dice. Whiskers are 95% intervals, and grey is too close to call.";
        vec![
            Block::Code(self.policy_toml.clone()),
            Block::note(Text::message(HOW_TO_FOLLOW)),
            Block::chart(Topic::Lines, "Each line, against the policy without it", note, lines).with_table(worths),
            Block::chart(Topic::Policies, "Against the stock policies and the expert", charts::WHISKERS, policies)
                .with_table(field),
            Block::chart(Topic::Gains, "The new policy's gain over each", note, gains),
            Block::note(format!(
                "The search tried {tried} policies. These figures are from up to {fresh} that it never saw."
            )),
        ]
    }

    fn sheet(&self) -> Sheet {
        let row = |policy: &str, role: &str, estimate, gain: Option<Difference>, trials| {
            let ends = gain.map(|gain| gain.estimate.interval());
            let own = cells![policy, role, gain.map(|it| it.value()), ends.map(|it| it.0), ends.map(|it| it.1)];
            row(&self.sample, &self.objective.metric, estimate, trials, own)
        };
        let found = row(
            self.name(),
            "found",
            self.estimate,
            self.best_stock().and_then(|stock| stock.gain),
            self.sample.trials,
        );
        let expert = row(&self.expert.name, "expert", self.expert.estimate, self.expert.gain, self.expert.trials);
        let rivals = self
            .rivals
            .iter()
            .map(|it| row(&it.name, if it.is_stock { "stock" } else { "own" }, it.estimate, it.gain, it.trials));
        sheet(["policy", "role", "gain", "gain_low", "gain_high"], [found].into_iter().chain(rivals).chain([expert]))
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

    fn other_files(&self) -> Vec<String> {
        vec![self.policy_toml.clone()]
    }
}
