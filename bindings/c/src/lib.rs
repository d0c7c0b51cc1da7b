//! The C interface. Its comments become those of `hedgerow.h`.

use std::error::Error;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

use hedgerow::PreparedLevel;

/// No seed of the range passes.
pub const HEDGEROW_NONE: i64 = -1;
/// The call failed, and `error` says why.
pub const HEDGEROW_ERROR: i64 = -2;

/// A level, parsed once for any number of seeds.
pub struct HedgerowLevel(PreparedLevel);

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Parses the text of a packed level. Returns NULL on failure.
///
/// # Safety
///
/// `text` is NULL or a string. `error` is NULL or can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_level_new(
    text: *const c_char,
    error: *mut *mut c_char,
) -> *mut HedgerowLevel {
    // SAFETY: the caller vouches for both pointers.
    let (text, error) = unsafe {
        let text = (!text.is_null()).then(|| CStr::from_ptr(text));
        (text, error.as_mut())
    };
    guarded(error, null_mut(), || {
        let text = text.ok_or("the text is NULL")?.to_str();
        let text = text.map_err(|cause| format!("the text is not UTF-8: {cause}"))?;
        let level = HedgerowLevel(PreparedLevel::new(&text.parse()?));
        Ok(Box::into_raw(Box::new(level)))
    })
}

/// Returns the `json` export of a seed, or NULL on failure.
///
/// # Safety
///
/// `level` is NULL or a level that has not been freed. `error` is NULL or can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_grow(
    level: *const HedgerowLevel,
    seed: u32,
    error: *mut *mut c_char,
) -> *mut c_char {
    // SAFETY: the caller vouches for both pointers.
    let (level, error) = unsafe { (level.as_ref(), error.as_mut()) };
    guarded(error, null_mut(), || {
        Ok(handed_over(&prepared(level)?.json(seed)))
    })
}

/// Returns the `tmj` export of a seed, with shared tiles, or NULL on failure.
///
/// # Safety
///
/// As for `hedgerow_grow`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles(
    level: *const HedgerowLevel,
    seed: u32,
    error: *mut *mut c_char,
) -> *mut c_char {
    // SAFETY: the caller vouches for both pointers.
    let (level, error) = unsafe { (level.as_ref(), error.as_mut()) };
    guarded(error, null_mut(), || {
        Ok(handed_over(&prepared(level)?.tiles(seed)?))
    })
}

/// Returns the first seed from `start` up to, but without, `stop` that is playable and passes the level's checks, or else
/// `HEDGEROW_NONE` or `HEDGEROW_ERROR`.
///
/// # Safety
///
/// As for `hedgerow_grow`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_first_passing(
    level: *const HedgerowLevel,
    start: u32,
    stop: u64,
    error: *mut *mut c_char,
) -> i64 {
    // SAFETY: the caller vouches for both pointers.
    let (level, error) = unsafe { (level.as_ref(), error.as_mut()) };
    guarded(error, HEDGEROW_ERROR, || {
        let found = prepared(level)?.first_passing(seeds(start, stop));
        Ok(found.map_or(HEDGEROW_NONE, i64::from))
    })
}

/// Returns how many floors the level's run has, or `HEDGEROW_ERROR`.
///
/// # Safety
///
/// As for `hedgerow_grow`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_floors(
    level: *const HedgerowLevel,
    error: *mut *mut c_char,
) -> i64 {
    // SAFETY: the caller vouches for both pointers.
    let (level, error) = unsafe { (level.as_ref(), error.as_mut()) };
    guarded(error, HEDGEROW_ERROR, || {
        Ok(prepared(level)?.floors()?.into())
    })
}

/// As `hedgerow_grow`, for the floor at a depth of the run, from 1.
///
/// # Safety
///
/// As for `hedgerow_grow`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_grow_at(
    level: *const HedgerowLevel,
    seed: u32,
    depth: u32,
    error: *mut *mut c_char,
) -> *mut c_char {
    // SAFETY: the caller vouches for both pointers.
    let (level, error) = unsafe { (level.as_ref(), error.as_mut()) };
    guarded(error, null_mut(), || {
        Ok(handed_over(&prepared(level)?.floor(depth)?.json(seed)))
    })
}

/// As `hedgerow_tiles`, for the floor at a depth of the run, from 1.
///
/// # Safety
///
/// As for `hedgerow_grow`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_at(
    level: *const HedgerowLevel,
    seed: u32,
    depth: u32,
    error: *mut *mut c_char,
) -> *mut c_char {
    // SAFETY: the caller vouches for both pointers.
    let (level, error) = unsafe { (level.as_ref(), error.as_mut()) };
    guarded(error, null_mut(), || {
        Ok(handed_over(&prepared(level)?.floor(depth)?.tiles(seed)?))
    })
}

/// As `hedgerow_first_passing`, for a seed that passes on every floor of the run.
///
/// # Safety
///
/// As for `hedgerow_grow`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_first_passing_run(
    level: *const HedgerowLevel,
    start: u32,
    stop: u64,
    error: *mut *mut c_char,
) -> i64 {
    // SAFETY: the caller vouches for both pointers.
    let (level, error) = unsafe { (level.as_ref(), error.as_mut()) };
    guarded(error, HEDGEROW_ERROR, || {
        let found = prepared(level)?.first_passing_run(seeds(start, stop))?;
        Ok(found.map_or(HEDGEROW_NONE, i64::from))
    })
}

/// # Safety
///
/// `level` is NULL, or a level that has not been freed and that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_level_free(level: *mut HedgerowLevel) {
    if !level.is_null() {
        // SAFETY: it came from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(level) });
    }
}

/// # Safety
///
/// `string` is NULL, or a string from this library that has been neither changed nor freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_string_free(string: *mut c_char) {
    if !string.is_null() {
        // SAFETY: it came from `CString::into_raw`, and the caller gives it up.
        drop(unsafe { CString::from_raw(string) });
    }
}

fn seeds(start: u32, stop: u64) -> impl Iterator<Item = u32> {
    (start..=u32::MAX).take_while(move |&seed| u64::from(seed) < stop)
}

fn prepared(level: Option<&HedgerowLevel>) -> Outcome<&PreparedLevel> {
    Ok(&level.ok_or("the level is NULL")?.0)
}

/// An error may quote a zero byte, which would end the string.
fn handed_over(text: &str) -> *mut c_char {
    let string = CString::new(text.replace('\0', "\\0"));
    string.unwrap_or_default().into_raw()
}

/// Does some work, and turns its error or its panic into text and `failure`.
fn guarded<T>(error: Option<&mut *mut c_char>, failure: T, work: impl FnOnce() -> Outcome<T>) -> T {
    let outcome = catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err("Hedgerow has a bug, and standard error says where".into()));
    if let Some(error) = error {
        *error = match &outcome {
            Ok(_) => null_mut(),
            Err(cause) => handed_over(&cause.to_string()),
        };
    }
    outcome.unwrap_or(failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let mut error = null_mut();
        let result = guarded(Some(&mut error), HEDGEROW_ERROR, || panic!("on purpose"));
        assert_eq!(result, HEDGEROW_ERROR);
        // SAFETY: `guarded` has stored a string of its own there.
        let text = unsafe { CString::from_raw(error) };
        assert!(text.to_string_lossy().contains("a bug"));
    }
}
