//! Numbers as programs and spreadsheets spell them: `1`, `1.0`, `1,0`, `1e+00` or `TRUE`.

pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("false") {
        return Some(0.0);
    }
    if text.eq_ignore_ascii_case("true") {
        return Some(1.0);
    }
    let localised = |_| text.replace(',', ".").replace('−', "-").parse();
    let number: f64 = text.parse().or_else(localised).ok()?;
    number.is_finite().then_some(number)
}

pub fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| whole(number(text)?))
}

pub fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0).then_some(number as i64)
}
