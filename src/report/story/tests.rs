use super::Detail;
use crate::tests::duel;

/// Red closes in and destroys blue, whose one attack misses.
fn prose(detail: Detail) -> String {
    let setup = duel().rounds(2).set("range = 'short'").blue("hull_trauma_threshold = 9").reply("evasive; attack");
    let setup = setup.script("close_in if not in_range; attack").spend("crit; boost_self");
    setup.fight("SS S | SAAA 91 FT SS").prose(detail)
}

#[test]
fn a_story_tells_each_line_with_what_came_of_it() {
    let story = "\
Initiative
  red, Cool gg: 2 successes
  blue, Cool gg: 1 success
Round 1
  red
    targets blue, at short range
    close_in if not in_range
      red: at position 2
    attack
      gun at blue's fore zone
      Gunnery yygpp: 1 success, 3 advantage
      blue is hit for 5 hull trauma
      blue: hull trauma 5/9
      spend: crit
        blue suffers a Critical Hit: 91, Engine Damaged
        blue: engine damage
        blue: speed 3, top speed 3
  blue
    targets red, at close range
    evasive
      blue: evasive, through its pilot's next turn
    attack
      gun at red's fore zone
      Gunnery yygrp: 1 failure, 1 threat
Round 2
  red
    targets blue, at close range
    close_in if not in_range  (skipped: condition false)
    attack
      gun at blue's fore zone
      Gunnery yygrp: 2 successes
      blue is hit for 6 hull trauma
      blue: hull trauma 11/9, DESTROYED
The fight ends in round 2: a win for attackers.
";
    assert_eq!(prose(Detail::Usual), story);
}

#[test]
fn a_brief_story_has_no_positions_conditions_or_skipped_lines() {
    let (usual, brief) = (prose(Detail::Usual), prose(Detail::Brief));
    for detail in ["at position", "if not in_range", "skipped"] {
        assert!(usual.contains(detail) && !brief.contains(detail), "{detail}\n{brief}");
    }
    assert!(brief.contains("    close_in\n    attack\n"), "{brief}");
}

#[test]
fn only_the_fullest_story_has_the_lines_that_there_were_no_symbols_for() {
    let unpaid = "spend: boost_self  (skipped: no symbols to spend)";
    assert!(prose(Detail::All).contains(unpaid) && !prose(Detail::Usual).contains(unpaid));
}
