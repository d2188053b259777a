//! Reads what a rule changes: in checks, and in the ship's figures.

use super::amounts::{Condition, Reader, Viewpoint};
use crate::engine::specials::{Amount, Checks, Modifier, NewDifficulty, Per, RuleKind};
use crate::policy::{Expression, Symbol, Variable, Whose};
use crate::rules::{Figure, Keyword, Skill, Stage};
use crate::scenario::fault::Problem;
use crate::scenario::format::rule_format::{DIFFICULTY_KEYS, checks};
use crate::scenario::tree::node::Node;

/// No amount counts for more, up or down.
const MOST: f64 = 10_000.0;

fn reads_roll(expression: &Amount) -> bool {
    expression.variables().iter().any(|it| matches!(it, Variable::Symbol(symbol) if *symbol != Symbol::Difficulty))
}

/// The keys of `part` that change something, each with the stage at which it is read.
fn changes(part: &Node) -> impl Iterator<Item = (&'static str, Stage)> + Clone {
    let of_figures = Figure::all().map(|figure| (figure.word(), figure.stage()));
    let keys = of_figures.chain(DIFFICULTY_KEYS.map(|key| (key, Stage::Pool)));
    keys.filter(|(key, _)| part.get(key).is_some_and(|it| !it.is_faulty())).collect::<Vec<_>>().into_iter()
}

impl Reader<'_, '_> {
    /// `bounds` say when and where a hazard is.
    pub(super) fn modifier(&mut self, part: &Node, bounds: &Condition) -> Option<Modifier> {
        let against = part.get("against").is_some();
        let viewpoint = Viewpoint { is_defending: against, ..Viewpoint::ROLLED };
        if changes(part).next().is_none() && self.has_trigger(part) {
            return None;
        }
        let condition = self.condition(part, "if", viewpoint).join(Expression::And, bounds.clone());
        let words = part.list(if against { "against" } else { "on" }).iter().filter_map(Node::as_text);
        let mut its_checks: Vec<_> = words.filter_map(|word| checks().find(|it| it.0 == word)).map(|it| it.1).collect();
        let is_at_a_check = changes(part).any(|it| matches!(it.1, Stage::Pool | Stage::Roll));
        if self.held.kind == RuleKind::Quality && its_checks.is_empty() && is_at_a_check {
            its_checks.push(Checks::Attacks);
        }
        self.check_changes(part, &condition, bounds);

        let (mut amounts, mut computed) = (Vec::new(), Vec::new());
        for (figure, amount) in self.figures(part, viewpoint) {
            let is_at_a_check = matches!(figure.stage(), Stage::Pool | Stage::Roll);
            if figure.stage() == Stage::Pool && reads_roll(&amount) {
                self.faults.add(Problem::NotRolledYet(figure.word()), part.place_of(figure.word()));
            }
            if is_at_a_check && amount.constant().is_none() {
                computed.push((figure, amount));
                continue;
            }
            let value = self.work_out(&amount, figure.word(), part.place_of(figure.word()));
            let value = value.clamp(if figure.entry().is_signed { -MOST } else { 0.0 }, MOST).floor() as i32;
            amounts.extend((value != 0).then_some((figure, value)));
        }
        if let Some(skill) = part.keyword::<Skill>("opposed_by") {
            computed.push((Figure::UpgradeDifficulty, opposition(skill, against, Expression::Min)));
        }
        let difficulty = self.difficulty(part, viewpoint);
        (!amounts.is_empty() || !computed.is_empty() || difficulty.is_some()).then(|| Modifier {
            checks: its_checks,
            against,
            quality: part.keyword("quality"),
            weapons: self.held.weapons.clone().filter(|_| !against),
            condition,
            per: part.keyword::<Per>("per").map(|per| (per, part.whole("most").unwrap_or(20))),
            amounts,
            computed,
            difficulty,
        })
    }

    /// Each multiplied by `per`. An expression can read `rank` for itself, and so has no `per` unless it is given one.
    fn figures(&mut self, part: &Node, viewpoint: Viewpoint) -> Vec<(Figure, Amount)> {
        let times = self.times(part, viewpoint);
        let counted = |figure: Figure| {
            let amount = self.amount(part, figure.word(), viewpoint)?;
            let is_counted = part.text(figure.word()).is_none() || part.get("per").is_some();
            let is_counted = is_counted && figure != Figure::ForcePoints;
            Some((figure, if is_counted { amount.join(Expression::Multiply, times.clone()) } else { amount }))
        };
        Figure::all().filter_map(counted).collect()
    }

    fn difficulty(&mut self, part: &Node, viewpoint: Viewpoint) -> Option<NewDifficulty> {
        let [set, _, min, max] = DIFFICULTY_KEYS.map(|key| {
            let amount = (key != "opposed_by").then(|| self.amount(part, key, viewpoint))??;
            if reads_roll(&amount) {
                self.faults.add(Problem::NotRolledYet(key), part.place_of(key));
            }
            Some(amount)
        });
        let bounds = min.as_ref().and_then(Amount::constant).zip(max.as_ref().and_then(Amount::constant));
        if let Some(((min, max), node)) = bounds.filter(|(min, max)| min > max).zip(part.get("min_difficulty")) {
            self.faults.add(Problem::Backwards { min, max }, self.held.blame(node));
        }
        let opposed =
            part.keyword("opposed_by").map(|skill| opposition(skill, viewpoint.is_defending, Expression::Max));
        if set.is_some() && opposed.is_some() {
            let problem = Problem::Rule("one change cannot have both `set_difficulty` and `opposed_by`");
            self.faults.add(problem, part.place_of("opposed_by"));
        }
        let base = set.or(opposed);
        (base.is_some() || min.is_some() || max.is_some()).then_some(NewDifficulty { base, min, max })
    }

    fn check_changes(&mut self, part: &Node, condition: &Condition, bounds: &Condition) {
        let first_of = |stages: &[Stage]| changes(part).find(|it| stages.contains(&it.1)).map(|it| it.0);
        let [on, against] = ["on", "against"].map(|key| part.get(key).is_some());
        let is_bounded = bounds.settled().is_none() && self.held.entry.get("takes").is_none();
        let fault = match (first_of(&[Stage::Pool, Stage::Roll]), first_of(&[Stage::Flight, Stage::Build])) {
            _ if on && against => Some((Problem::OnAndAgainst, "against")),
            (Some(key), _) if !on && !against && self.held.kind != RuleKind::Quality => {
                Some((Problem::NoChecks(key), key))
            }
            (_, Some(key)) if part.get("if").is_some() => Some((Problem::ConditionalFigure(key), "if")),
            (_, Some(key)) if is_bounded => {
                Some((Problem::Rule("a figure of the ship cannot change for some rounds or in some place only"), key))
            }
            (Some(key), _) | (_, Some(key)) if self.held.entry.get("at").is_some() => Some((
                Problem::Rule("a hazard `at` a place is met once, so it can have only a check and what follows"),
                key,
            )),
            _ => first_of(&[Stage::Pool]).filter(|_| reads_roll(condition)).map(|it| (Problem::NotRolledYet(it), "if")),
        };
        if let Some((problem, key)) = fault {
            self.faults.add(problem, part.place_of(key));
        }
    }
}

/// The larger or the smaller of the opponent's characteristic and ranks: their dice, or how many are upgraded.
fn opposition(skill: Skill, is_opponents_rule: bool, pick: fn(Box<[Amount; 2]>) -> Amount) -> Amount {
    let whose = if is_opponents_rule { Whose::Own } else { Whose::Target };
    let characteristic = Amount::Variable(Variable::Characteristic(whose, skill.characteristic()));
    characteristic.join(pick, Amount::Variable(Variable::Skill(whose, skill)))
}
