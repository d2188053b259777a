//! Numbers as people type them, in a scenario, a flag, an import or a baseline.

use super::plain_char;

/// The digits and the sign, without quotes, `_` or any of these `marks` between thousands.
fn ungrouped(text: &str, marks: &[char]) -> String {
    let plain: String = text.chars().filter_map(plain_char).filter(|&c| c != '_').collect();
    let plain = plain.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'');
    let (sign, digits) = plain.split_at(usize::from(plain.starts_with(['-', '+'])));
    let digits = digits.trim_start();
    // Only groups of three count, so that `1,5` is never 15.
    let is_group = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let is_grouped = digits.starts_with(|c| ('1'..='9').contains(&c)) && digits.split(marks).skip(1).all(is_group);
    sign.to_owned() + &digits.replace(if is_grouped { marks } else { &[] }, "")
}

/// `0.25`, `+3`, `"3"`, `2.5E-01`, `1,200.5` or `10k`.
pub fn number(text: &str) -> Option<f64> {
    let digits = ungrouped(text, &[',', ' ', '\'']);
    let scaled = [(['k', 'K'], "e3"), (['m', 'M'], "e6"), (['b', 'B'], "e9")]
        .into_iter()
        .find_map(|(suffix, exponent)| Some(format!("{}{exponent}", digits.strip_suffix(suffix)?)));
    scaled.unwrap_or(digits).parse().ok().filter(|number: &f64| number.is_finite())
}

/// A [`number`] with no fraction. Since it can have none, the point of `80.000` parts thousands.
pub fn whole_number(text: &str) -> Option<i128> {
    let text = text.trim();
    let text = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    let exact = ungrouped(text, &[',', '.', ' ', '\'']).parse().ok();
    exact.or_else(|| number(text).filter(|number| number.fract() == 0.0).map(|number| number as i128))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_read_as_people_type_them() {
        for (value, typed) in [
            (3, &["3", "+3", " \"3\" ", "3.0", "3,00", "3E+00", "３"][..]),
            (-3, &["−3", "- 3"]),
            (0, &["0.000"]),
            (80_000, &["80.000", "80,000", "80 000", "80’000", "80_000", "80k", "0.08M", "80.000,00", "80,000.00"]),
            (1_234_000, &["1.234M", "1.234.000"]),
        ] {
            typed.iter().for_each(|text| assert_eq!(whole_number(text), Some(value), "{text}"));
        }
    }

    #[test]
    fn what_is_not_one_whole_number_is_not_guessed() {
        for text in ["", "3.5", "1,5", "0,500", "1,2000", "3-4", "3 4", "three", "1/1", "+-1", "1e999", "inf"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }

    #[test]
    fn a_point_is_a_decimal_point_where_there_can_be_a_fraction() {
        assert_eq!(["1.500", "1,200.5", "1,5"].map(number), [Some(1.5), Some(1200.5), None]);
    }
}
