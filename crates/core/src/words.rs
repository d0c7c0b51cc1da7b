//! Numbers and lists for sentences.

/// `12,345`
pub fn number(value: impl TryInto<u64>) -> String {
    let digits = value.try_into().unwrap_or(u64::MAX).to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        let digits_left = digits.len() - place;
        if place > 0 && digits_left.is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 room`, `2 rooms`
pub fn count(amount: impl TryInto<u64>, noun: &str) -> String {
    let amount = amount.try_into().unwrap_or(u64::MAX);
    let ending = if amount == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", number(amount))
}

/// `a, b and c`, cut short when it is long.
pub fn listing(items: impl IntoIterator<Item = impl ToString>) -> String {
    const MOST: usize = 12;
    let mut items = items.into_iter();
    let mut shown = Vec::new();
    for item in items.by_ref().take(MOST) {
        shown.push(item.to_string());
    }
    let more = items.count();
    if more > 0 {
        shown.push(format!("{} more", number(more)));
    }
    match shown.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), letters.as_str()),
        None => String::new(),
    }
}

/// ` (did you mean "chest"?)`, to follow a name that is not among the known ones. It is empty if none is near: one
/// that differs in case, or by a slip for every three letters. Of two that are as near, the first is taken.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // Comparing takes the product of two lengths, for each known name.
    const LONGEST: usize = 100;
    const MOST_COMPARED: usize = 10_000;
    let name = name.to_lowercase();
    let letters = name.chars().count();
    let most_slips = if letters > LONGEST {
        0
    } else {
        (letters / 3).min(3)
    };
    let slips_from = |other: &str| {
        let other = other.to_lowercase();
        if other == name {
            return Some(0);
        }
        if most_slips == 0 || other.chars().count().abs_diff(letters) > most_slips {
            return None;
        }
        Some(strsim::osa_distance(&name, &other)).filter(|&slips| slips <= most_slips)
    };
    let known = known.into_iter().take(MOST_COMPARED);
    let near = known.filter_map(|other| Some((slips_from(other)?, other)));
    match near.min_by_key(|&(slips, _)| slips) {
        Some((_, meant)) => format!(" (did you mean {meant:?}?)"),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_suggested() {
        let meant = |name| did_you_mean(name, ["chests", "chest", "a"]);
        assert_eq!(
            ["chset", "CHEST"].map(meant),
            [" (did you mean \"chest\"?)"; 2]
        );
        assert_eq!(["crate", "b", ""].map(meant), [""; 3]);
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(number),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
        assert_eq!([count(1, "room"), count(0, "room")], ["1 room", "0 rooms"]);
        assert_eq!(
            [listing(1..1), listing(1..2), listing(1..4)],
            ["", "1", "1, 2 and 3"]
        );
        assert!(listing(1..100).ends_with("12 and 87 more"));
        assert_eq!(["", "élan vital"].map(capitalised), ["", "Élan vital"]);
    }
}
