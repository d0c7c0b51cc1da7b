//! Walks XML an element at a time, keeping nothing. What a reader does not ask for is passed over.
//!
//! A parser that builds a tree, as `roxmltree` does, keeps a node for each `<tile>` element, of which a layer can have 16
//! million. That would not fit in the memory that an import may take.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::source::error_in;
use super::spelling::{number, whole_number};
use hedgerow_core::store::{Error, MAX_NESTING, quoted, too_deep};

pub struct Xml<'a> {
    file: &'a str,
    /// The slice of the file that is walked.
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    depth: usize,
}

/// An opening tag.
pub struct Element<'a> {
    file: &'a str,
    /// The file from this element on.
    pub place: &'a str,
    tag: BytesStart<'a>,
    depth: usize,
}

pub enum Content<'a> {
    Element(Element<'a>),
    Text(Cow<'a, str>),
}

fn invalid(error: impl Display) -> String {
    format!("this is not valid XML: {error}")
}

/// The text that a reference such as `&amp;` or `&#10;` stands for.
fn resolved(reference: &BytesRef) -> Result<Cow<'static, str>, String> {
    if let Some(letter) = reference.resolve_char_ref().map_err(invalid)? {
        return Ok(letter.to_string().into());
    }
    let name: &str = reference;
    match resolve_xml_entity(name) {
        Some(text) => Ok(text.into()),
        None => Err(invalid(format!("the entity `&{name};` is unknown"))),
    }
}

impl<'a> Xml<'a> {
    /// Opens the element that begins at `place`, which is a slice of `file`.
    pub fn open(file: &'a str, place: &'a str) -> Result<(Self, Element<'a>), Error> {
        let mut reader = Reader::from_str(place);
        reader.config_mut().expand_empty_elements = true;
        let mut xml = Self {
            file,
            text: place,
            reader,
            depth: 0,
        };
        match xml.next_root()? {
            Some(root) => Ok((xml, root)),
            None => Err(error_in(file, xml.rest(), "the XML ends too early")),
        }
    }

    /// Opens a whole file, whose root must be a `<name>`. `what` says what such a file is.
    pub fn open_file(file: &'a str, name: &str, what: &str) -> Result<(Self, Element<'a>), Error> {
        let (xml, root) = Self::open(file, file)?;
        if root.name() != name {
            let found = root.name();
            return Err(root.error(format!("this XML is a <{found}>, and {what} is a <{name}>")));
        }
        Ok((xml, root))
    }

    /// Checks that the file ends with its root.
    pub fn close_file(mut self) -> Result<(), Error> {
        match self.next_root()? {
            Some(more) => Err(more.error(invalid("more follows its end"))),
            None => Ok(()),
        }
    }

    fn next_root(&mut self) -> Result<Option<Element<'a>>, Error> {
        loop {
            let place = self.rest();
            match self.content_at(0)? {
                Some(Content::Element(root)) => return Ok(Some(root)),
                Some(Content::Text(text)) if text.trim().is_empty() => {}
                Some(Content::Text(_)) => {
                    let cause = invalid("there is text outside its elements");
                    return Err(error_in(self.file, place.trim_start(), cause));
                }
                None => return Ok(None),
            }
        }
    }

    /// The next element straight inside `parent`.
    pub fn child(&mut self, parent: &Element) -> Result<Option<Element<'a>>, Error> {
        while let Some(content) = self.content(parent)? {
            if let Content::Element(element) = content {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The next element or piece of text straight inside `parent`.
    pub fn content(&mut self, parent: &Element) -> Result<Option<Content<'a>>, Error> {
        self.content_at(parent.depth)
    }

    fn content_at(&mut self, depth: usize) -> Result<Option<Content<'a>>, Error> {
        while self.depth >= depth {
            let place = self.rest();
            let is_wanted = self.depth == depth;
            let event = self.reader.read_event().map_err(|error| {
                let place = self.text_from(self.reader.error_position());
                error_in(self.file, place, invalid(error))
            })?;
            let content = match event {
                Event::Start(_) if self.depth == MAX_NESTING => {
                    return Err(error_in(self.file, place, too_deep()));
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    Content::Element(Element {
                        file: self.file,
                        place,
                        tag,
                        depth: self.depth,
                    })
                }
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    continue;
                }
                Event::Text(text) => Content::Text(text.into_inner()),
                Event::CData(text) => Content::Text(text.into_inner()),
                Event::GeneralRef(reference) if is_wanted => match resolved(&reference) {
                    Ok(text) => Content::Text(text),
                    Err(cause) => return Err(error_in(self.file, place, cause)),
                },
                Event::Eof if self.depth == 0 => break,
                Event::Eof => return Err(error_in(self.file, place, "the XML ends too early")),
                _ => continue,
            };
            if is_wanted {
                return Ok(Some(content));
            }
        }
        Ok(None)
    }

    /// How much has been read from the beginning of an element on.
    pub fn bytes_since(&self, element: &Element) -> usize {
        element.place.len().saturating_sub(self.rest().len())
    }

    fn rest(&self) -> &'a str {
        self.text_from(self.reader.buffer_position())
    }

    fn text_from(&self, offset: u64) -> &'a str {
        &self.text[self.text.floor_char_boundary(offset as usize)..]
    }
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.tag.name().into_inner()
    }

    pub fn error(&self, cause: impl Display) -> Error {
        error_in(self.file, self.place, cause)
    }

    pub fn attribute(&self, name: &str) -> Result<Option<String>, Error> {
        let found = self.tag.try_get_attribute(name);
        let Some(attribute) = found.map_err(|error| self.error(invalid(error)))? else {
            return Ok(None);
        };
        match attribute.normalized_value(XmlVersion::Implicit1_0) {
            Ok(value) => Ok(Some(value.into_owned())),
            Err(error) => Err(self.error(invalid(error))),
        }
    }

    /// Empty if it is left out.
    pub fn text(&self, name: &str) -> Result<String, Error> {
        Ok(self.attribute(name)?.unwrap_or_default())
    }

    pub fn integer(&self, name: &str) -> Result<Option<i64>, Error> {
        self.parsed(name, whole_number, "a whole number")
    }

    pub fn real(&self, name: &str) -> Result<Option<f64>, Error> {
        self.parsed(name, number, "a number")
    }

    fn parsed<T>(
        &self,
        name: &str,
        parse: fn(&str) -> Option<T>,
        expected: &str,
    ) -> Result<Option<T>, Error> {
        let Some(text) = self.attribute(name)? else {
            return Ok(None);
        };
        match parse(&text) {
            Some(value) => Ok(Some(value)),
            None => Err(self.error(format!("{name} is {}, not {expected}", quoted(&text)))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text that stands straight inside the root.
    fn text_of(file: &str) -> Result<String, Error> {
        let (mut xml, root) = Xml::open(file, file)?;
        let mut text = String::new();
        while let Some(content) = xml.content(&root)? {
            if let Content::Text(more) = content {
                text += &more;
            }
        }
        Ok(text)
    }

    #[test]
    fn references_in_text_are_resolved() {
        assert_eq!(text_of("<a>&lt;&amp;&#65;&#x42;</a>").unwrap(), "<&AB");
    }

    #[test]
    fn an_unknown_reference_in_text_is_refused_on_its_line() {
        assert_eq!(
            text_of("<a>\na&nbsp;b</a>").unwrap_err().to_string(),
            "line 2: this is not valid XML: the entity `&nbsp;` is unknown"
        );
        assert_eq!(text_of("<a>\n\n&#xZ;</a>").unwrap_err().line(), Some(3));
    }

    #[test]
    fn an_unknown_reference_is_passed_over_with_its_element() {
        assert_eq!(text_of("<a>x<b>&nbsp;</b>y</a>").unwrap(), "xy");
    }
}
