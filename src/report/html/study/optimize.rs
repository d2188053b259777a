//! An optimized policy: its text, its gain over each other policy, and what each of its lines is worth.

use maud::{Markup, html};

use super::{HasPage, change, measure, tone};
use crate::report::chart::{Interval, Intervals, Tone};
use crate::report::html::page::{Page, Topic};
use crate::report::number::{counted, thousands};
use crate::study::{Difference, Optimized, Rival};

impl HasPage for Optimized {
    fn page_body(&self, page: &mut Page) -> Markup {
        let name = |rival: &Rival| format!("{}{}", rival.name, if rival.is_current { " (now)" } else { "" });
        let rivals = || self.rivals.iter().chain([&self.expert]);
        let found = (self.name().to_owned(), self.estimate, true);
        let policies = [found].into_iter().chain(rivals().map(|rival| (name(rival), rival.estimate, false)));
        let policies = policies.filter_map(|(name, estimate, marked)| {
            Some(Interval { name, estimate: estimate?, tone: if marked { Tone::Blue } else { Tone::Grey }, marked })
        });
        let (title, unit) = measure(&self.objective.metric);
        let policies = Intervals::new("Policy", &title, unit, policies.collect()).with_bars();
        let (tried, fresh) = (thousands(self.tried), counted(self.sample.trials, "fight"));
        let search = format!("The search tried {tried} policies. These figures are from {fresh} that it never saw.");

        let (title, unit) = change(&self.objective.metric);
        let differences = |noun, rows: Vec<(String, Option<Difference>)>| {
            let rows = rows.into_iter().filter_map(|(name, difference)| {
                let tone = tone(difference?, self.objective.sense.merit(difference?.value()));
                Some(Interval { name, estimate: difference?.estimate, tone, marked: false })
            });
            Intervals::new(noun, &title, unit, rows.collect()).with_bars()
        };
        let gains = differences("Over", rivals().map(|rival| (name(rival), rival.gain)).collect());
        let lines = self.lines().map(|(list, line)| (format!("{list}: {}", line.text), line.worth));
        let lines = differences("Line", lines.collect());
        html! {
            pre { code #policy { (self.policy_toml) } }
            @if self.estimate.is_some() {
                (page.figure(Topic::Policies, &format!("Policies for {}", self.owner()), &search, &policies))
                @let note = "On the same dice. Whiskers are 95% intervals, and grey is too close to call.";
                (page.figure(Topic::Gains, "The new policy's gain over each", note, &gains))
                @let note = "The policy with the line, minus the policy without it. Grey is too close to call.";
                (page.figure(Topic::Lines, "What each line is worth", note, &lines))
            }
        }
    }
}
