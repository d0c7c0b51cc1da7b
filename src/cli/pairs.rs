//! Two numbers in one argument, such as `12,7`.

use std::str::FromStr;

pub fn number_pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (x, y) = text.split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}
