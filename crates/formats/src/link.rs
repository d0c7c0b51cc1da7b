//! A packed level and a view of it, as the fragment of an address. A browser sends no fragment to a server.
//!
//! The fragment is `level=` and then gzip in the base64 of URLs. It unpacks to one line of JSON, which names the depth and the view and
//! lists the files with their lengths, and then to the bytes of those files. The checksum of gzip tells of any damage.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, URL_SAFE_NO_PAD};
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use hedgerow_core::level::Level;
use hedgerow_core::store::{self, Error, quoted};
use hedgerow_core::words::number;

const MARK: &str = "#level=";
const FORMAT: u32 = 1;
/// Firefox opens no address of more than 2²⁰ letters.
const MOST_LETTERS: usize = 1_000_000;
const MOST_BYTES: usize = 32 << 20;
const MOST_FILES: usize = 1000;
const LONGEST_NAME: usize = 500;

#[derive(Debug, PartialEq)]
pub struct Link {
    /// By their names within one folder. The first is the level, which holds its own seed.
    pub files: Vec<(String, Vec<u8>)>,
    /// Which floor of a run the level is shown as.
    pub depth: u32,
    pub view: LinkView,
}

/// How the editor shows the level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkView {
    pub name: String,
    /// The middle of the view in cells, and the width of a cell in points. None if the map is fitted to the window.
    pub camera: Option<[f32; 3]>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    depth: u32,
    view: LinkView,
    files: Vec<(String, usize)>,
}

#[derive(Deserialize)]
struct HeaderFormat {
    format: u32,
}

impl Link {
    /// Whether a text is meant as a link, whole or not.
    pub fn is_in(text: &str) -> bool {
        let first_word = text.split_whitespace().next();
        first_word.is_some_and(|word| word.contains(MARK))
    }

    /// The address at a site. None if no browser would open it.
    pub fn address(&self, site: &str) -> Option<String> {
        let lengths = self
            .files
            .iter()
            .map(|(name, bytes)| (name.clone(), bytes.len()));
        let header = Header {
            format: FORMAT,
            depth: self.depth,
            view: self.view.clone(),
            files: lengths.collect(),
        };
        let mut content = serde_json::to_vec(&header).ok()?;
        content.push(b'\n');
        for (_, bytes) in &self.files {
            content.extend(bytes);
        }
        if content.len() > MOST_BYTES || check_names(&header.files).is_err() {
            return None;
        }
        Some(Self::wrapped(site, &content)).filter(|address| address.len() <= MOST_LETTERS)
    }

    /// The address that unpacks to some bytes.
    pub fn wrapped(site: &str, content: &[u8]) -> String {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        let packed = gzip.write_all(content).and_then(|()| gzip.finish());
        let letters = URL_SAFE_NO_PAD.encode(packed.expect("memory takes it"));
        format!("{site}{MARK}{letters}")
    }

    /// Reads an address, or its fragment with the `#`. Its level is valid, and its names stay within their folder.
    pub fn parse(address: &str) -> Result<Self, Error> {
        let content = unwrapped(address)?;
        let mut parts = content.splitn(2, |&byte| byte == b'\n');
        let (line, mut rest) = (
            parts.next().unwrap_or_default(),
            parts.next().unwrap_or_default(),
        );
        let header = header_of(line)?;
        let mut files = Vec::new();
        for (name, length) in header.files {
            let bytes = rest
                .split_off(..length)
                .ok_or_else(|| damaged("a file in it is not whole"))?;
            files.push((name, bytes.to_vec()));
        }
        if !rest.is_empty() {
            return Err(damaged("it holds more than the files that it lists"));
        }
        let Some((name, level)) = files.first().filter(|(name, _)| name.ends_with(".ron")) else {
            return Err(damaged("it holds no level"));
        };
        store::decode_text(level.clone())
            .and_then(|text| Level::parse_unresolved(&text))
            .and_then(|level| {
                let at_depth = level.at_depth(header.depth).check_depth();
                at_depth.map_err(|fault| Error::new(fault.cause))
            })
            .map_err(|error| error.in_file(Path::new(name)))?;
        Ok(Self {
            files,
            depth: header.depth,
            view: header.view,
        })
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "the link is damaged: {cause}; ask for it again, or for a zip"
    ))
}

fn unwrapped(address: &str) -> Result<Vec<u8>, Error> {
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::URL_SAFE,
        NO_PAD.with_decode_allow_trailing_bits(true),
    );
    let Some((site, fragment)) = address.split_once(MARK) else {
        return Err(Error::new(format!(
            "this is no link to a level, since it has no {}",
            quoted(MARK)
        )));
    };
    // Mail breaks long lines, and a browser writes the breaks as these.
    let mut fragment = fragment.replace(char::is_whitespace, "");
    for gap in ["%20", "%0A", "%0D"] {
        fragment = fragment.replace(gap, "");
    }
    // What follows the letters, such as the full stop of a sentence, does no harm if the link is whole without it.
    let is_foreign = |letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter);
    let end = fragment.find(is_foreign).unwrap_or(fragment.len());
    if end > MOST_LETTERS {
        let most = number(MOST_LETTERS);
        return Err(Error::new(format!(
            "the link is longer than the limit of {most} letters"
        )));
    }
    // One letter by itself is less than a byte.
    let letters = &fragment[..end - usize::from(end % 4 == 1)];
    let packed = LENIENT.decode(letters).map_err(damaged)?;
    let mut content = Vec::new();
    let read = GzDecoder::new(&packed[..])
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut content);
    match read {
        Ok(length) if length > MOST_BYTES => Err(Error::new(
            "the link unpacks to more than the limit of 32 MiB",
        )),
        Ok(_) => Ok(content),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(Error::new(format!(
            "the link breaks off after {} letters, as if a chat or a mail had cut it short; copy all of it, or ask for a zip",
            number(site.len() + MARK.len() + end)
        ))),
        Err(_) => Err(damaged("some of its letters have been changed")),
    }
}

fn header_of(line: &[u8]) -> Result<Header, Error> {
    let unreadable = |_| damaged("its list of files cannot be read");
    if line.len() > MOST_FILES * 2 * LONGEST_NAME {
        return Err(damaged("its list of files is too long"));
    }
    let HeaderFormat { format } = serde_json::from_slice(line).map_err(unreadable)?;
    if format != FORMAT {
        return Err(Error::new(
            "the link was made by a newer version of Hedgerow",
        ));
    }
    let header: Header = serde_json::from_slice(line).map_err(unreadable)?;
    if !header
        .view
        .camera
        .iter()
        .flatten()
        .all(|number| number.is_finite())
    {
        return Err(damaged("its view is of no place"));
    }
    check_names(&header.files)?;
    Ok(header)
}

fn check_names(files: &[(String, usize)]) -> Result<(), Error> {
    if files.len() > MOST_FILES {
        let most = number(MOST_FILES);
        return Err(Error::new(format!(
            "the link has more files than the limit of {most}"
        )));
    }
    let mut names = BTreeSet::new();
    for (name, _) in files {
        let is_plain = (1..=LONGEST_NAME).contains(&name.len())
            && !name.contains(['\\', '\0'])
            && store::inside(Path::new(name)).as_ref() == Some(name);
        if !is_plain || !names.insert(Path::new(name)) {
            return Err(damaged(format!(
                "no file in it can have the name {}",
                quoted(name)
            )));
        }
    }
    let is_blocked = |name: &&&Path| {
        name.ancestors()
            .skip(1)
            .any(|folder| names.contains(folder))
    };
    match names.iter().find(is_blocked) {
        Some(name) => Err(damaged(format!(
            "{} lies in a file",
            quoted(&name.to_string_lossy())
        ))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: &str = "(format: 3, size: (4, 3), seed: 77)";

    fn link() -> Link {
        let noise = (0..300_u32).map(|at| (at * at / 7) as u8).collect();
        Link {
            files: vec![
                ("é.ron".into(), LEVEL.into()),
                ("themes/moor/sheet.png".into(), noise),
            ],
            depth: 3,
            view: LinkView {
                name: "Grow".into(),
                camera: Some([1.5, 2.0, 40.0]),
            },
        }
    }

    fn refusal(address: &str) -> String {
        Link::parse(address).unwrap_err().to_string()
    }

    #[test]
    fn a_link_comes_back_whole_from_what_mail_and_chat_do_to_it() {
        let address = link().address("https://example.org/a/").unwrap();
        let (start, end) = address.split_at(70);
        let fragment = &address[address.find('#').unwrap()..];
        for text in [
            address.clone(),
            fragment.to_owned(),
            format!("<{address}>."),
            format!(" {address} and more words\n"),
            format!("{start}\r\n{end}"),
            format!("{start}%20{end}"),
        ] {
            assert!(Link::is_in(&text));
            assert_eq!(Link::parse(&text).as_ref(), Ok(&link()), "{text}");
        }
    }

    #[test]
    fn every_cut_and_every_changed_letter_is_noticed() {
        let address = link().address("").unwrap();
        for end in MARK.len()..address.len() {
            let cause = refusal(&address[..end]);
            assert!(
                cause.contains(&format!("breaks off after {end} letters")),
                "{cause}"
            );
            let mut changed = address.clone();
            let other = if &address[end..=end] == "x" { "y" } else { "x" };
            changed.replace_range(end..=end, other);
            // A few letters, such as those of gzip's date, mean nothing.
            assert!(
                Link::parse(&changed).map_or(true, |read| read == link()),
                "at {end}"
            );
        }
        assert!(refusal("https://example.org/#top").contains("no link to a level"));
    }

    #[test]
    fn what_a_link_unpacks_is_limited() {
        assert!(refusal(&Link::wrapped("", &vec![0; MOST_BYTES + 1])).contains("32 MiB"));
        assert!(
            refusal(&format!("{MARK}{}", "A".repeat(MOST_LETTERS + 1)))
                .contains("1,000,000 letters")
        );
        let mut many = link();
        many.files
            .extend((0..MOST_FILES).map(|at| (at.to_string(), Vec::new())));
        assert_eq!(many.address(""), None);
    }

    #[test]
    fn a_link_with_a_wrong_list_or_level_is_refused() {
        let with = |format: u32, camera: &str, more: &str, level: &str| {
            let (view, length) = (format!(r#"{{"name":"","camera":{camera}}}"#), level.len());
            let header = format!(
                r#"{{"format":{format},"depth":1,"view":{view},"files":[["a.ron",{length}]{more}]}}"#
            );
            Link::wrapped("", format!("{header}\n{level}").as_bytes())
        };
        assert!(Link::parse(&with(1, "null", "", LEVEL)).is_ok());
        for name in [
            "../b", "/b", "b/../c", "b//c", "", ".", "a.ron", "a.ron/b", r"..\\b",
        ] {
            let cause = refusal(&with(1, "null", &format!(r#",["{name}",0]"#), LEVEL));
            assert!(
                cause.contains("can have the name") || cause.contains("lies in a file"),
                "{name}: {cause}"
            );
        }
        assert!(refusal(&with(1, "null", r#",["b",9]"#, LEVEL)).contains("not whole"));
        let too_deep = Link {
            depth: 1001,
            ..link()
        };
        assert!(refusal(&too_deep.address("").unwrap()).contains("a depth runs"));
        assert!(refusal(&with(2, "null", "", LEVEL)).contains("newer version"));
        assert!(refusal(&with(1, "[1e39,0,1]", "", LEVEL)).contains("damaged"));
        assert!(refusal(&with(1, "null", "", "(format: 3, size: (0, 0))")).contains("a.ron"));
    }
}
