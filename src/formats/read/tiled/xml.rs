//! Tiled's TMX maps.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Block, Data, Layer, Map, data, group_prefix};
use crate::formats::read::Source;
use crate::formats::read::legend::whole_number;
use crate::store::{Error, MAX_NESTING, quoted, too_deep};

/// An element that is open, as far as it matters.
enum Within {
    Map,
    MapProperties,
    /// With the prefix of its layers' names.
    Group(String),
    Layer([i64; 2]),
    Data,
    Chunk,
    Other,
}

#[derive(Default)]
struct Parser<'a> {
    map: Map<'a>,
    open: Vec<Within>,
    has_map: bool,
    /// The `<data>` or `<chunk>` whose content is being gathered.
    block: Option<Block<'a>>,
}

pub fn parse(source: Source<'_>) -> Result<Map<'_>, Error> {
    let (mut reader, mut parser) = (Reader::from_str(source.text), Parser::default());
    let from = |offset: u64| &source.text[source.text.floor_char_boundary(offset as usize)..];
    loop {
        let place = from(reader.buffer_position());
        let event = reader.read_event();
        let event = event
            .map_err(|error| source.error_at(from(reader.error_position()), invalid(error)))?;
        let taken = match event {
            Event::Start(_) | Event::Empty(_) if parser.open.len() == MAX_NESTING => {
                Err(too_deep().to_string())
            }
            Event::Start(element) => parser.start(&element, place),
            Event::Empty(element) => parser.start(&element, place).and_then(|()| parser.end()),
            Event::End(_) => parser.end(),
            Event::Text(text) => parser.text(text.into_inner()),
            Event::CData(text) => parser.text(text.into_inner()),
            Event::GeneralRef(reference) => {
                let letter = reference.resolve_char_ref().ok().flatten().unwrap_or('&');
                parser.text(letter.to_string().into())
            }
            Event::Eof if parser.has_map && parser.open.is_empty() => return Ok(parser.map),
            Event::Eof => Err("the XML ends too early".to_owned()),
            _ => Ok(()),
        };
        taken.map_err(|cause| source.error_at(place, cause))?;
    }
}

fn invalid(error: impl std::fmt::Display) -> String {
    format!("this is not valid XML: {error}")
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>, String> {
    let Some(attribute) = element.try_get_attribute(name).map_err(invalid)? else {
        return Ok(None);
    };
    Ok(Some(
        attribute
            .normalized_value(XmlVersion::Implicit1_0)
            .map_err(invalid)?
            .into_owned(),
    ))
}

fn pair(element: &BytesStart, names: [&str; 2], otherwise: [i64; 2]) -> Result<[i64; 2], String> {
    let [a, b] = [0, 1].map(|axis| match attribute(element, names[axis])? {
        Some(text) => whole_number(&text)
            .ok_or_else(|| format!("{} is {}, not a whole number", names[axis], quoted(&text))),
        None => Ok(otherwise[axis]),
    });
    Ok([a?, b?])
}

impl<'a> Parser<'a> {
    fn start(&mut self, element: &BytesStart, place: &'a str) -> Result<(), String> {
        let text = |name| attribute(element, name).map(Option::unwrap_or_default);
        let size = |otherwise| pair(element, ["width", "height"], otherwise);
        let block = |origin, size| {
            Some(Block {
                place,
                origin,
                size,
                data: Data::Text("".into()),
            })
        };
        let prefix = if let Some(Within::Group(prefix)) = self.open.last() {
            prefix
        } else {
            ""
        };
        let within = match (self.open.last(), element.name().into_inner()) {
            (None, "map") if !self.has_map => {
                self.map.orientation = attribute(element, "orientation")?;
                self.map.infinite =
                    whole_number(&text("infinite")?).is_some_and(|infinite| infinite != 0);
                (self.map.size, self.has_map) = (size([0, 0])?, true);
                Within::Map
            }
            (None, _) if self.has_map => return Err(invalid("more follows the end of the map")),
            (None, name) => {
                return Err(format!(
                    "this XML is a <{name}>, and a Tiled map is a <map>"
                ));
            }
            (Some(Within::Map), "properties") => Within::MapProperties,
            (Some(Within::MapProperties), "property") => {
                self.map
                    .set_property(&text("name")?, attribute(element, "value")?);
                Within::Other
            }
            (Some(Within::Map | Within::Group(_)), "group") => {
                Within::Group(group_prefix(prefix, &text("name")?))
            }
            (Some(Within::Map | Within::Group(_)), "layer") => {
                self.map.add(Layer {
                    name: format!("{prefix}{}", text("name")?),
                    place,
                    ..Layer::default()
                })?;
                Within::Layer(size(self.map.size)?)
            }
            (Some(&Within::Layer(size)), "data") => {
                if let Some(layer) = self.map.layers.last_mut() {
                    (layer.encoding, layer.compression) = (text("encoding")?, text("compression")?);
                }
                self.block = block([0, 0], size);
                Within::Data
            }
            (Some(Within::Data), "chunk") => {
                (self.block, self.map.infinite) = (
                    block(pair(element, ["x", "y"], [0, 0])?, size([0, 0])?),
                    true,
                );
                Within::Chunk
            }
            (Some(Within::Data | Within::Chunk), "tile") => {
                self.tile(attribute(element, "gid")?.map_or(Ok(0), |text| data::gid(&text))?)?;
                Within::Other
            }
            _ => Within::Other,
        };
        self.open.push(within);
        Ok(())
    }

    fn tile(&mut self, gid: u32) -> Result<(), String> {
        let Some(Block {
            data,
            size: [width, height],
            ..
        }) = &mut self.block
        else {
            return Ok(());
        };
        match data {
            Data::Gids(gids) if gids.len() as i64 >= width.saturating_mul(*height) => {
                return Err(format!(
                    "this layer has more tiles than the limit that its size of {width}×{height} sets"
                ));
            }
            Data::Gids(gids) => gids.push(gid),
            _ => *data = Data::Gids(vec![gid]),
        }
        Ok(())
    }

    fn text(&mut self, more: Cow<'a, str>) -> Result<(), String> {
        match self.block.as_mut().map(|block| &mut block.data) {
            Some(Data::Text(text)) if text.is_empty() => *text = more,
            Some(Data::Text(text)) => text.to_mut().push_str(&more),
            _ if self.open.is_empty() && !more.trim().is_empty() => {
                return Err(invalid("there is text outside the map"));
            }
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), String> {
        let is_unused =
            |block: &Block| matches!(&block.data, Data::Text(text) if text.trim_ascii().is_empty());
        let block = match self.open.pop() {
            Some(Within::Data) => self
                .block
                .take()
                .filter(|block| !(self.map.infinite && is_unused(block))),
            Some(Within::Chunk) => self.block.take(),
            _ => None,
        };
        block.map_or(Ok(()), |block| self.map.add_block(block))
    }
}
