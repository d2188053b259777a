use super::*;
use crate::rules::Side;
use crate::scenario::{Bound, FightMetric, Measure, ShipMetric, SideMetric, parse_measure, parse_outcome_condition};
use crate::text::Place;

const CLEAN_WIN: &str = "metrics.clean-win = 'rebels.win and gold.hull_trauma <= 3'\n";
const REBELS_WIN: Measure = Measure::Side(Side::Second, SideMetric::Win);

#[test]
fn expectations_name_a_measure_and_a_bound() {
    let lines =
        "'rebels.win in 40%..60%', 'Gold.system-strain < 4', 'rounds <= 6', 'clean_win > 0.25', 'fight.draw >= 1 %'";
    let scenario = duel(&format!("{CLEAN_WIN}expect = [{lines}]"));
    let read: Vec<_> = scenario.expectations().iter().map(|it| (it.measure, it.bound)).collect();
    let meant = [
        (REBELS_WIN, Bound::Within(0.4, 0.6)),
        (Measure::Ship(1, ShipMetric::SystemStrain), Bound::Less(4.0)),
        (Measure::Fight(FightMetric::Rounds), Bound::AtMost(6.0)),
        (Measure::Custom(0), Bound::Greater(0.25)),
        (Measure::Fight(FightMetric::Draw), Bound::AtLeast(0.01)),
    ];
    assert_eq!(read, meant);
    assert_eq!(scenario.expectations()[0].text, "rebels.win in 40%..60%");
}

#[test]
fn a_bound_includes_its_end_only_where_it_says_so() {
    let bounds =
        [Bound::Within(1.0, 1.0), Bound::Less(1.0), Bound::AtMost(1.0), Bound::Greater(1.0), Bound::AtLeast(1.0)];
    assert_eq!(bounds.map(|bound| bound.contains(1.0)), [true, false, true, false, true]);
    assert_eq!(bounds.map(|bound| bound.contains(2.0)), [false, false, false, true, true]);
}

#[test]
fn a_faulty_expectation_points_at_its_fault() {
    for (line, fault) in [
        (
            "rebels.win > 40",
            "40: a chance runs from 0 to 1, so it cannot be compared with 40 [for a percentage, write `40%`]",
        ),
        ("rebels.win in 40..60%", "40: a chance runs"),
        ("rebels.win in 60%..40%", "rebels.win in 60%..40%: the lower bound, 0.6, is above"),
        ("rebels.win = 50%", "=: expected `in`, `<`, `<=`, `>` or `>=`"),
        ("rebels.win in 40%", "40%: expected `..`"),
        ("rounds < 5%", "5%: a percentage can only be compared with a chance"),
        ("rounds < 5 and draw < 1", "and: expected the end of the line"),
        ("p100(rounds) < 5", "p100: expected `median`, or a percentile"),
        ("p90(gold.hits) < 5", "gold.hits: expected a result that has quantiles"),
        ("median(rounds < 5", "<: expected `)`"),
        ("rebel.win > 0", "rebel: unknown ship or side `rebel` [did you mean `rebels`?]"),
        ("gold.win > 0", "win: unknown metric `win` [it belongs to a side, as in `empire.win`]"),
        ("gold.survive > 0", "survive: unknown metric `survive` [did you mean `survived`?]"),
    ] {
        assert_only_fault(Scenario::from_toml(&format!("{DUEL}expect = ['{line}']")), fault);
    }
}

#[test]
fn a_metric_may_not_name_another_but_a_search_may() {
    assert_only_fault(
        Scenario::from_toml(&format!("{DUEL}{CLEAN_WIN}metrics.b = 'clean_win'")),
        "clean_win: unknown metric",
    );
    let scenario = duel(CLEAN_WIN);
    let text = "clean_win and tie.lost >= 50%";
    let condition = parse_outcome_condition(text, &Place::whole("--find", text), scenario.encounter()).unwrap();
    assert_eq!(condition.variables(), [&Measure::Custom(0), &Measure::Ship(0, ShipMetric::Lost)]);
}

#[test]
fn every_result_is_found_by_its_name() {
    let scenario = duel(CLEAN_WIN);
    let encounter = scenario.encounter();
    for measure in encounter.measures() {
        let name = format!("{}.{}", measure.subject(encounter), measure.metric(encounter));
        assert_eq!(parse_measure(&name, encounter), Ok(measure));
    }
    assert!(["", "5", "rebels.win x", "rebels."].iter().all(|text| parse_measure(text, encounter).is_err()));
}
