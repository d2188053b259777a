use super::*;
use crate::engine::{React, Spend, Step};
use crate::rules::Zone;
use crate::text::{Name, Place};

fn parse<V: Verb>(text: &str) -> Result<Line<V>, Vec<SyntaxFault>> {
    let written = LineText { text: text.to_owned(), place: Place::whole("test", text) };
    Line::parse(&written, &[(Name::new("panic"), 5.0)])
}

/// Each fault as `underlined text: message (help)`.
fn faults<V: Verb + std::fmt::Debug>(text: &str) -> String {
    let describe = |fault: SyntaxFault| {
        let help = fault.help.map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{}: {}{help}", &text[fault.span], fault.error)
    };
    parse::<V>(text).unwrap_err().into_iter().map(describe).collect::<Vec<_>>().join("\n")
}

/// With every variable at 3.
fn holds(condition: &str) -> bool {
    parse::<Step>(&format!("aim if {condition}")).unwrap().condition.holds(&|_| 3.0)
}

#[test]
fn a_line_has_a_prefix_a_verb_and_an_argument() {
    let line = parse::<Step>("PUSH Angle-Shields AFT if defence.aft < 2").unwrap();
    assert_eq!(line.prefix, Some(Prefix::Push));
    assert_eq!((line.verb, line.argument), (Step::AngleShields, Argument::Zone(Zone::Aft)));
    assert_eq!(parse::<Step>("attack gun_b").unwrap().weapon, Some(Name::new("gun-b")));
}

#[test]
fn operators_bind_from_or_to_times() {
    assert!(holds("speed + 2 * 2 == 7"));
    assert!(holds("(speed + 2) * 2 == 10"));
    assert!(holds("10 - speed - 1 == 6"));
    assert!(holds("true or false and false"));
    assert!(!holds("not speed == 3 and true"));
    assert!(holds("speed<=params.panic and speed > -1 and range == long"));
}

#[test]
fn slips_get_a_suggestion_for_the_verb_and_the_variable_at_once() {
    assert_eq!(
        faults::<Step>("atack if hul_left < 3"),
        "atack: unknown verb `atack` (did you mean `attack`?)\nhul_left: unknown variable `hul_left` (did you mean `hull_left`?)"
    );
    assert!(faults::<Step>("aim if params.panik > 1").ends_with("(did you mean `params.panic`?)"));
    assert!(faults::<Step>("crit").ends_with("(it belongs in the `spend` list)"));
    assert!(faults::<Step>("aim if speed-1 > 2").ends_with("(to subtract, put spaces around the `-`)"));
    assert!(faults::<Step>("aim if speed = 2").ends_with("(write `==`)"));
}

#[test]
fn conditions_are_typed() {
    assert!(faults::<Step>("aim if speed").starts_with("speed: expected true or false, but this is a number"));
    assert!(faults::<Step>("aim if range < 2").starts_with("2: expected a range band"));
    assert!(faults::<Step>("aim if evasive + 1 > 0").starts_with("evasive: expected a number"));
    assert!(faults::<Step>("aim if hull_trauma_pct > 50%").starts_with("50%: a percentage"));
}

#[test]
fn symbols_are_known_only_after_a_roll() {
    assert!(parse::<Spend>("crit if advantage >= 3 and hit").is_ok());
    assert!(parse::<React>("snap_roll if damage > hull_left").is_ok());
    assert_eq!(faults::<Step>("aim if advantage > 1"), "advantage: `advantage` is only known in `spend` and `threat`");
}

#[test]
fn malformed_lines_are_refused() {
    for text in [
        "push",
        "push attack",
        "damage_control",
        "flank up",
        "aim high",
        "attack a b",
        "aim if",
        "aim if (true",
        "if x",
        "aim if .",
    ] {
        assert!(parse::<Step>(text).is_err(), "{text}");
    }
    assert!(faults::<Step>(&format!("aim if {}true", "(".repeat(40))).contains("nests more than 32 deep"));
    assert!(faults::<Step>(&format!("aim if 1{} > 0", " + 1".repeat(200))).contains("more than 256"));
}

#[test]
fn constants_fold_away() {
    let condition = parse::<Step>("aim if silhouette <= 4 and evasive").unwrap().condition;
    let with_silhouette = |silhouette| {
        condition.substitute(&mut |variable| match variable {
            Variable::Stat(_, Stat::Silhouette) => Expression::Constant(silhouette),
            _ => Expression::Variable("evasive"),
        })
    };
    assert_eq!(with_silhouette(3.0), Expression::Variable("evasive"));
    assert_eq!(with_silhouette(5.0).settled(), Some(false));
}

#[test]
fn repeated_lines_keep_their_own_places() {
    let text = "aim # aim\n\n  aim\n";
    let lines = split_lines(text, &Place::whole("test", text));
    assert_eq!(
        lines.iter().map(|line| (line.text.as_str(), line.place.line())).collect::<Vec<_>>(),
        [("aim", 1), ("aim", 3)]
    );
}
