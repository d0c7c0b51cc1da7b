use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Error;
use super::error::refused;

/// The most that is read from a file, or decompressed from one.
pub const MAX_BYTES: u64 = 256 << 20;

fn too_large() -> io::Error {
    io::Error::other("it is larger than the limit of 256 MiB")
}

/// Reads to the end, or fails at the limit.
fn read_limited(source: impl Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    let mut source = source.take(MAX_BYTES);
    source.read_to_end(&mut bytes)?;
    if source.into_inner().read(&mut [0])? > 0 {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let attempt = || {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > MAX_BYTES {
            Err(too_large())
        } else {
            read_limited(file, length as usize)
        }
    };
    attempt().map_err(|error| refused("read it", path, &error))
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    decode_text(read(path)?).map_err(|error| error.in_file(path))
}

/// Text in UTF-8 or UTF-16, with or without a byte-order mark, and with any of the three line ends.
pub fn decode_text(bytes: Vec<u8>) -> Result<String, Error> {
    let mut text = match bytes.as_slice() {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err(Error::new("this is UTF-32; save it as UTF-8"));
        }
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => decode_utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => decode_utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
            Error::new("this is not UTF-8 or UTF-16 text; if it is text, save it as UTF-8")
                .on_line(line)
        })?,
    };
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..marks);
    if let Some(offset) = text.find('\0') {
        return Err(Error::new("this is not text: it holds a zero byte").at_offset(&text, offset));
    }
    if text.contains('\r') {
        with_line_feeds(text)
    } else {
        Ok(text)
    }
}

/// Works in place, since the text may be as large as the limit.
fn with_line_feeds(text: String) -> Result<String, Error> {
    let (mut bytes, mut previous) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let ends_pair = (std::mem::replace(&mut previous, *byte), *byte) == (b'\r', b'\n');
        *byte = if *byte == b'\r' { b'\n' } else { *byte };
        !ends_pair
    });
    String::from_utf8(bytes).map_err(Error::new)
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| Error::new("this starts as UTF-16 text, but is damaged"))
}

/// Reads a file that another file names. A pipe or a device could keep its reader waiting for ever.
pub fn read_plain_file(path: &Path) -> Result<Vec<u8>, Error> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => {
            Err(Error::new("cannot read it: it is not a plain file").in_file(path))
        }
        _ => read(path),
    }
}
