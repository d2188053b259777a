//! How many mounts a weapon's name stands for, as in "Two port and two starboard turbolasers".

use super::sheet::{WeaponSheet, place};
use crate::import::input::words::{self, Token};
use crate::import::note::WeaponNote;
use crate::text::squash;

/// Fills in what `sheet.title` says. Mounts that each have their own arc become weapons of their own.
pub fn from_title(mut sheet: WeaponSheet) -> Vec<WeaponSheet> {
    let title = words::plain(&sheet.title);
    let tokens = words::tokens(&title);
    sheet.turret |= tokens.iter().any(|token| token.is_any(&["turret", "turrets", "turreted"]));
    sheet.personal_scale |= says_personal_scale(&title);

    let groups = groups(&tokens);
    let arcs = arcs_in_turn(&sheet.arcs, groups.len());
    let mut each = None;
    let counts = groups.iter().map(|group| {
        each = group.number.or(each);
        each.unwrap_or(1)
    });
    let counts: Vec<u32> = counts.collect();
    let mut total = counts.iter().fold(0, |total: u32, &count| total.saturating_add(count)).max(1);
    if groups.len() > 1 && groups.iter().any(|group| group.number.is_none()) {
        // Guns on both wings are one linked weapon; a turret on each side is two.
        let apart = sheet.turret || arcs.is_some() || groups.iter().any(|group| group.place == "dorsal");
        total = if apart || each.is_some() { total } else { 1 };
        sheet.notes.push(WeaponNote::Mounts(total));
    } else if count_words(&tokens) > groups.iter().filter(|group| group.number.is_some()).count() {
        sheet.notes.push(WeaponNote::Mounts(total));
    }
    let Some(arcs) = arcs else {
        if total > 1 && words::tokens(&sheet.arcs).iter().any(|token| token.is("or")) {
            sheet.notes.push(WeaponNote::SharedArcs);
        }
        return vec![WeaponSheet { count: total.to_string(), ..sheet }];
    };
    let weapons = groups.iter().zip(counts).zip(arcs).map(|((group, count), arcs)| WeaponSheet {
        count: count.to_string(),
        location: group.place.to_owned(),
        arcs,
        ..sheet.clone()
    });
    weapons.collect()
}

pub fn says_personal_scale(text: &str) -> bool {
    let text = squash(text);
    text.contains("personalscale") && !text.contains("notpersonalscale")
}

/// "Two port", "ventral" or "Three".
struct Group {
    number: Option<u32>,
    place: &'static str,
}

fn groups(tokens: &[Token]) -> Vec<Group> {
    const MOST: usize = 12;
    let mut groups: Vec<Group> = Vec::new();
    let mut at = 0;
    while at < tokens.len() && groups.len() < MOST {
        let after_joint = at > 0 && tokens[at - 1].is_any(&["and", ",", "&", "/", "+"]);
        let (number, length) = count_at(&tokens[at..]).unzip();
        let rest = &tokens[at + length.unwrap_or(0)..];
        let place = rest.iter().find(|token| !token.is("retractable")).and_then(|token| place(token.text));
        if (at == 0 && number.is_some()) || (place.is_some() && (groups.is_empty() || after_joint)) {
            groups.push(Group { number, place: place.unwrap_or_default() });
        }
        at += length.unwrap_or(1);
    }
    match (groups.as_mut_slice(), count_apart(tokens)) {
        ([], Some(number)) => groups.push(Group { number: Some(number), place: "" }),
        ([only], Some(number)) => only.number = only.number.or(Some(number)),
        _ => {}
    }
    groups
}

/// How many of a name's words might be counts.
fn count_words(tokens: &[Token]) -> usize {
    let (mut at, mut found) = (0, 0);
    while at < tokens.len() {
        let starts_a_word = at == 0 || tokens[at - 1].end() < tokens[at].start;
        let count = count_at(&tokens[at..]).filter(|_| starts_a_word);
        found += usize::from(count.is_some() || tokens[at].is_any(&["pair", "pairs", "dozen"]));
        at += count.map_or(1, |(_, length)| length);
    }
    found
}

/// `x2` or `(x2)` after the name, or `(2)` at either end.
fn count_apart(tokens: &[Token]) -> Option<u32> {
    let bracketed = |three: &[Token; 3]| three[1].count().filter(|_| three[0].is("(") && three[2].is(")"));
    if let Some(count) = tokens.first_chunk().into_iter().chain(tokens.last_chunk()).find_map(bracketed) {
        return Some(count);
    }
    let closing = usize::from(tokens.last()?.is(")"));
    match &tokens[..tokens.len() - closing] {
        [.., before, times, number] if times.is_any(&["x", "×"]) && (before.is("(") || before.end() < times.start) => {
            number.count()
        }
        _ => None,
    }
}

/// A count and its length in tokens. Twin, triple and quad are no counts: Linked covers them.
pub fn count_at(tokens: &[Token]) -> Option<(u32, usize)> {
    let first = tokens.first()?;
    let (mut count, mut length) = (first.count().or_else(|| spelt(first))?, 1);
    if first.is_number() && tokens.get(1).is_some_and(|token| token.is_any(&["x", "×"])) {
        length = 2;
    }
    while first.is_word() && length < 6 {
        let joint = usize::from(tokens.get(length).is_some_and(|token| token.is("-")));
        match tokens.get(length + joint) {
            Some(token) if token.is("hundred") => count *= 100,
            Some(token) if count >= 20 && spelt(token).is_some() => count += spelt(token)?,
            _ => break,
        }
        length += joint + 1;
        count = count.min(1_000_000);
    }
    // "4X-Phantom", "1.4 FD" and "two-barrel" are names.
    let next = tokens.get(length)?;
    (next.is_word() && next.start > tokens[length - 1].end() && !next.is("mm")).then_some((count, length))
}

fn spelt(token: &Token) -> Option<u32> {
    const UNITS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
        sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let mut numbers = UNITS.split(' ').zip(1..).chain(TENS.split(' ').zip((20..).step_by(10)));
    numbers.find(|(word, _)| token.is(word)).map(|(_, number)| number)
}

/// "Port and Forward or Starboard and Forward", or "Forward, Port, or Starboard": one for each group, in order.
fn arcs_in_turn(arcs: &str, groups: usize) -> Option<Vec<String>> {
    let tokens = words::tokens(arcs);
    if groups < 2 || !tokens.iter().any(|token| token.is("or")) {
        return None;
    }
    [&["or"][..], &["or", ","]].into_iter().find_map(|joints| {
        let parts = tokens.split(|token| token.is_any(joints)).filter(|part| !part.is_empty());
        let parts: Vec<String> = parts.map(|part| words::covered(arcs, part).to_owned()).collect();
        (parts.len() == groups).then_some(parts)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mounts(title: &str, arcs: &str) -> Vec<String> {
        let sheets = from_title(WeaponSheet { title: title.into(), arcs: arcs.into(), ..WeaponSheet::default() });
        sheets.iter().map(|sheet| format!("{} {}", sheet.count, sheet.arcs)).collect()
    }

    #[test]
    fn counts_come_from_the_name() {
        for (title, count) in [
            ("Two twin lasers", 2),
            ("3 lasers", 3),
            ("4x lasers", 4),
            ("Lasers (x5)", 5),
            ("Lasers (2)", 2),
            ("(3) Lasers", 3),
            ("1 dorsal + 1 ventral laser", 2),
            ("Twenty-four lasers", 24),
            ("One hundred twenty lasers", 120),
            ("One dorsal and one ventral laser", 2),
            ("Dorsal and ventral lasers", 2),
            ("Port and starboard turret-mounted lasers", 2),
            ("Port and starboard wing-mounted lasers", 1),
            ("Quad laser", 1),
            ("4X-Wraith laser", 1),
            ("1.4 KD laser", 1),
            ("Two-barrel laser", 1),
            ("Model X2 laser", 1),
        ] {
            assert_eq!(mounts(title, "All"), [format!("{count} All")], "{title}");
        }
    }

    #[test]
    fn a_count_that_is_not_read_gets_a_note() {
        let notes =
            |title: &str| from_title(WeaponSheet { title: title.into(), ..WeaponSheet::default() })[0].notes.clone();
        for title in ["A pair of lasers", "A dozen lasers", "Dorsal turret with 2 lasers", "Turret-mounted, two lasers"]
        {
            assert_eq!(notes(title), [WeaponNote::Mounts(1)], "{title}");
        }
        for title in ["Two lasers", "Twenty-four lasers", "One dorsal and one ventral laser", "KX5 laser"] {
            assert_eq!(notes(title), [], "{title}");
        }
    }

    #[test]
    fn counts_pair_in_order_with_arcs_joined_by_or() {
        let title = "Two forward, three port, and four starboard lasers";
        assert_eq!(mounts(title, "Forward, Port, or Starboard"), ["2 Forward", "3 Port", "4 Starboard"]);
        assert_eq!(
            mounts("Five port and starboard lasers", "Port and Aft or Starboard and Aft"),
            ["5 Port and Aft", "5 Starboard and Aft"]
        );
    }
}
