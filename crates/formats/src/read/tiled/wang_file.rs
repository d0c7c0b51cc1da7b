//! What a Tiled tileset says of its terrains, in both notations: its Wang sets, and the corner terrains of versions
//! before 1.5.

use serde::Deserialize;

use super::json::by_id;
use crate::read::json::{Integer, Json, Part, Real};
use crate::read::terrains::{Colours, MAX_COLOURS, MAX_SET_TILES, MAX_SETS};
use crate::read::xml::{Element, Xml};
use hedgerow_core::level::Flips;
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{AtMost, Error};

const UNREAD: &str = "this tile has no id, or its colours cannot be read";

#[derive(Default)]
pub struct WangSet {
    pub name: String,
    /// `corner`, `edge` or `mixed`. Old versions do not say.
    pub kind: String,
    pub colours: Vec<String>,
    pub tiles: Vec<(u32, Flips, Colours)>,
}

#[derive(Default)]
pub struct WangFile {
    pub columns: Option<u32>,
    pub sets: Vec<WangSet>,
    /// Whether its tiles may be flipped across, flipped down, and rotated.
    pub transformations: [bool; 3],
    tile_count: usize,
}

/// Eight colours, or one number that has them as its hexadecimal digits.
fn wang_id(text: &str) -> Option<Colours> {
    if let Some(digits) = text.strip_prefix("0x") {
        let packed = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|place| {
            (packed >> (4 * place) & 15) as u8
        }));
    }
    numbers(text, |number| number?.try_into().ok())
}

/// Four corners in reading order, which count from 0 and may be left empty or be -1.
fn old_corners(text: &str) -> Option<Colours> {
    let colour = |number: Option<i64>| number.unwrap_or(-1).saturating_add(1).try_into().ok();
    let [north_west, north_east, south_west, south_east] = numbers(text, colour)?;
    Some([0, north_east, 0, south_east, 0, south_west, 0, north_west])
}

/// Reads an attribute's list, or one in JSON's brackets.
fn numbers<const N: usize>(
    text: &str,
    colour: impl Fn(Option<i64>) -> Option<u8>,
) -> Option<[u8; N]> {
    let one = |text: &str| match text.trim().trim_matches('"') {
        "" => colour(None),
        text => colour(Some(crate::read::spelling::whole_number(text)?)),
    };
    let items = text.trim_matches(['[', ']']).split(',').take(N + 1);
    items.map(one).collect::<Option<Vec<u8>>>()?.try_into().ok()
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "a tileset")]
struct TilesetFields<'a> {
    columns: Integer,
    transformations: FlipFields,
    wangsets: AtMost<SetFields<'a>, MAX_SETS>,
    terrains: AtMost<Named, MAX_COLOURS>,
    tiles: Option<Part<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "the ways to flip a tile")]
struct FlipFields {
    hflip: Real,
    vflip: Real,
    rotate: Real,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "a Wang set")]
struct SetFields<'a> {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    colors: AtMost<Named, MAX_COLOURS>,
    cornercolors: AtMost<Named, MAX_COLOURS>,
    edgecolors: AtMost<Named, MAX_COLOURS>,
    wangtiles: AtMost<Part<'a>, MAX_SET_TILES>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a colour")]
struct Named {
    name: String,
}

/// A tile of a Wang set, or one of the tileset with its old terrain.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "a tile")]
struct TileFields<'a> {
    #[serde(alias = "tileid")]
    id: Option<Integer>,
    wangid: Option<Part<'a>>,
    terrain: Option<Part<'a>>,
    hflip: bool,
    vflip: bool,
    dflip: bool,
}

impl WangFile {
    /// Reads the tileset that begins at `place`, which is a slice of `file`.
    pub fn at(file: &str, place: &str) -> Result<Self, Error> {
        let mut found = Self::default();
        let mut old = WangSet {
            name: "Terrains".to_owned(),
            ..WangSet::default()
        };
        if Part(place).is_object() {
            found.read_json(Json(file), Part(place), &mut old)?;
        } else {
            let (mut xml, root) = Xml::open(file, place)?;
            found.read_xml(&mut xml, &root, &mut old)?;
        }
        found.sets.push(old);
        found
            .sets
            .retain(|set| !set.colours.is_empty() && !set.tiles.is_empty());
        Ok(found)
    }

    fn add_tile(
        &mut self,
        set: &mut WangSet,
        id: Option<i64>,
        flips: Flips,
        colours: Option<Colours>,
    ) -> Result<(), String> {
        check_room(self.tile_count, MAX_SET_TILES)?;
        self.tile_count += 1;
        let id = id.and_then(|id| id.try_into().ok());
        set.tiles
            .push((id.ok_or(UNREAD)?, flips, colours.ok_or(UNREAD)?));
        Ok(())
    }

    fn read_xml(&mut self, xml: &mut Xml, root: &Element, old: &mut WangSet) -> Result<(), Error> {
        self.columns = root
            .integer("columns")?
            .and_then(|columns| columns.try_into().ok());
        while let Some(child) = xml.child(root)? {
            match child.name() {
                "transformations" => {
                    self.transformations = flags(&child, ["hflip", "vflip", "rotate"])
                }
                "terraintypes" => old.colours = self.xml_set(xml, &child)?.colours,
                "tile" => {
                    if let Some(corners) = child.attribute("terrain")? {
                        self.add_tile(
                            old,
                            child.integer("id")?,
                            Flips::NONE,
                            old_corners(&corners),
                        )
                        .map_err(|cause| child.error(cause))?;
                    }
                }
                "wangsets" => {
                    while let Some(element) = xml.child(&child)? {
                        check_room(self.sets.len(), MAX_SETS)
                            .map_err(|cause| element.error(cause))?;
                        let set = self.xml_set(xml, &element)?;
                        self.sets.push(set);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn xml_set(&mut self, xml: &mut Xml, element: &Element) -> Result<WangSet, Error> {
        let mut set = WangSet {
            name: element.text("name")?,
            kind: element.text("type")?,
            ..WangSet::default()
        };
        while let Some(child) = xml.child(element)? {
            match child.name() {
                "wangcolor" | "wangcornercolor" | "wangedgecolor" | "terrain" => {
                    check_room(set.colours.len(), MAX_COLOURS)
                        .map_err(|cause| child.error(cause))?;
                    set.colours.push(child.text("name")?);
                }
                "wangtile" => {
                    let [across, down, diagonal] = flags(&child, ["hflip", "vflip", "dflip"]);
                    let (id, colours) = (child.integer("tileid")?, wang_id(&child.text("wangid")?));
                    self.add_tile(&mut set, id, Flips::new(across, down, diagonal), colours)
                        .map_err(|cause| child.error(cause))?;
                }
                _ => {}
            }
        }
        Ok(set)
    }

    fn read_json<'a>(
        &mut self,
        json: Json<'a>,
        part: Part<'a>,
        old: &mut WangSet,
    ) -> Result<(), Error> {
        let fields: TilesetFields = json.parse(part)?;
        let names = |colours: AtMost<Named, MAX_COLOURS>| colours.0.into_iter().map(|own| own.name);
        let FlipFields {
            hflip,
            vflip,
            rotate,
        } = fields.transformations;
        self.transformations = [hflip, vflip, rotate].map(|flag| flag.0 != 0.0);
        self.columns = fields.columns.0.try_into().ok();
        for own in fields.wangsets.0 {
            let colours = [own.colors, own.cornercolors, own.edgecolors]
                .into_iter()
                .flat_map(names);
            let mut set = WangSet {
                name: own.name,
                kind: own.kind,
                colours: colours.take(MAX_COLOURS).collect(),
                tiles: Vec::new(),
            };
            for part in own.wangtiles.0 {
                let tile: TileFields = json.parse(part)?;
                let flips = Flips::new(tile.hflip, tile.vflip, tile.dflip);
                let colours = tile.wangid.and_then(|id| wang_id(&id.to_text()));
                self.add_tile(&mut set, tile.id.map(|id| id.0), flips, colours)
                    .map_err(|cause| json.error(part, cause))?;
            }
            self.sets.push(set);
        }
        old.colours = names(fields.terrains).collect();
        let keyed = by_id(json, fields.tiles)?.into_iter();
        let mut tiles: Vec<_> = keyed.map(|(id, part)| (Some(id), part)).collect();
        if let Some(list) = fields.tiles.filter(|part| part.is_list()) {
            tiles.extend(
                json.parse::<AtMost<Part>>(list)?
                    .0
                    .into_iter()
                    .map(|part| (None, part)),
            );
        }
        for (key, part) in tiles {
            let tile: TileFields = json.parse(part)?;
            if let Some(corners) = tile.terrain {
                let id = key.or(tile.id.map(|id| id.0));
                self.add_tile(old, id, Flips::NONE, old_corners(corners.0))
                    .map_err(|cause| json.error(part, cause))?;
            }
        }
        Ok(())
    }
}

fn flags(element: &Element, names: [&str; 3]) -> [bool; 3] {
    names.map(|name| element.integer(name) == Ok(Some(1)))
}
