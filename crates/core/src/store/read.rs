//! From a path to bytes, and from bytes to text with `\n` line ends.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::archive::{self, archive_of};
use super::{Error, FileKind, Files, refused};

/// The most that is read from a file, or decompressed from one.
pub const MAX_BYTES: u64 = 256 << 20;

pub fn read(files: &dyn Files, path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = match archive_of(files, path) {
        Some(archive) => archive::read_entry(files, archive, path, read_within_limit),
        None => files
            .open(path)
            .and_then(|mut file| read_within_limit(&mut file.content, file.length)),
    };
    bytes.map_err(|error| refused("read it", path, &error))
}

/// Whether there is anything at a path, which may lead into a zip.
pub fn exists(files: &dyn Files, path: &Path) -> bool {
    match archive_of(files, path) {
        Some(archive) => archive::read_entry(files, archive, path, |_, _| Ok(())).is_ok(),
        None => files.kind(path).is_some(),
    }
}

/// `length` is what the source claims. A pipe or a device claims nothing and may have no end, and a zip may lie.
fn read_within_limit(source: &mut dyn Read, length: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other("it is larger than the limit of 256 MiB");
    if length > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    source.take(MAX_BYTES).read_to_end(&mut bytes)?;
    if source.read(&mut [0])? > 0 {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Reads a file that another file names.
pub fn read_plain_file(files: &dyn Files, path: &Path) -> Result<Vec<u8>, Error> {
    refuse_unless_plain(files, path)?;
    read(files, path)
}

/// Reads the text of a file that another file names. The caller adds the path to an error in the text's encoding, as it
/// does to those that it finds in the text itself.
pub fn read_plain_text(files: &dyn Files, path: &Path) -> Result<String, Error> {
    decode_text(read_plain_file(files, path)?)
}

/// A pipe or a device could keep its reader waiting for ever.
pub fn refuse_unless_plain(files: &dyn Files, path: &Path) -> Result<(), Error> {
    match files.kind(path) {
        Some(FileKind::Folder | FileKind::Stream) => {
            Err(Error::new("cannot read it: it is not a plain file").in_file(path))
        }
        Some(FileKind::File) | None => Ok(()),
    }
}

pub fn read_text(files: &dyn Files, path: &Path) -> Result<String, Error> {
    decode_text(read(files, path)?).map_err(|error| error.in_file(path))
}

/// The first `length` bytes of a file as text, to tell its kind by. Bytes that are not text become `�`.
pub fn read_beginning(files: &dyn Files, path: &Path, length: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    files
        .open(path)?
        .content
        .take(length)
        .read_to_end(&mut bytes)?;
    let (text, ..) = UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

/// Text in UTF-8, or in the encoding that its byte-order mark names, with any of the three line ends.
pub fn decode_text(bytes: Vec<u8>) -> Result<String, Error> {
    const ADVICE: &str = "if it is text, save it as UTF-8";
    let (encoding, mark_length) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    // Replacing bad bytes instead could treble the size of a file that is already at the limit.
    let Some(text) =
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..])
    else {
        let error = Error::new(format!("this is not valid {}; {ADVICE}", encoding.name()));
        return Err(error.at_offset(&bytes, Encoding::utf8_valid_up_to(&bytes)));
    };
    if let Some(offset) = text.find('\0') {
        let error = Error::new(format!("this holds a zero byte; {ADVICE}"));
        return Err(error.at_offset(&*text, offset));
    }
    Ok(with_line_feeds(text.trim_start_matches('\u{feff}')))
}

fn with_line_feeds(text: &str) -> String {
    let mut pieces = text.split('\r');
    let mut result = String::with_capacity(text.len());
    result.extend(pieces.next());
    for piece in pieces {
        if !piece.starts_with('\n') {
            result.push('\n');
        }
        result.push_str(piece);
    }
    result
}
