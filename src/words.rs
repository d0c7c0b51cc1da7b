//! Numbers and lists for sentences.

/// `12,345`
pub fn number(value: impl TryInto<u64>) -> String {
    let mut digits = value.try_into().unwrap_or(u64::MAX).to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// `1 room`, `2 rooms`
pub fn count(amount: impl TryInto<u64>, noun: &str) -> String {
    let amount = amount.try_into().unwrap_or(u64::MAX);
    format!(
        "{} {noun}{}",
        number(amount),
        if amount == 1 { "" } else { "s" }
    )
}

/// `a, b and c`, cut short when it is long.
pub fn listing(items: impl IntoIterator<Item = impl ToString>) -> String {
    const MOST: usize = 12;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items
        .by_ref()
        .take(MOST)
        .map(|item| item.to_string())
        .collect();
    shown.extend(
        Some(items.count())
            .filter(|&more| more > 0)
            .map(|more| format!("{} more", number(more))),
    );
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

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
    }
}
