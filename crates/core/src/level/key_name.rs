//! What people know a key by.

/// The name of a key without the copy of a pattern that it belongs to: `gate` for `gate@wing.1`.
pub fn plain_key(key: &str) -> &str {
    match key.split_once('@') {
        Some((name, _)) if !name.is_empty() => name,
        _ => key,
    }
}
