//! The terrains of a Tiled tileset: its Wang sets, and the corner terrains of versions before 1.5.
//!
//! A set may have many colours. A terrain is one of them, with the tiles in which it meets the colour that it meets most.

use std::collections::BTreeMap;
use std::path::Path;

use crate::read::source::file_beside;
use crate::read::xml::{Element, Xml};
use hedgerow_art::theme::{Block, Joins, LoneTile, Picture, SheetTile};
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{self, Error, Files, MAX_ITEMS, quoted};
use hedgerow_core::words::listing;

const MAX_COLOURS: usize = 254;
const MAX_SETS: usize = 1000;

/// A colour for each side and corner, clockwise from the top. They count from 1, and 0 is none.
type WangId = [u8; 8];

#[derive(Default)]
struct Set {
    name: String,
    /// `corner`, `edge` or `mixed`. Old versions do not say.
    kind: String,
    colours: Vec<String>,
    tiles: Vec<(u32, WangId)>,
}

/// A `.tsx` file.
#[derive(Default)]
pub struct WangSets {
    tile_px: u32,
    margin: u32,
    spacing: u32,
    columns: Option<u32>,
    image: Option<String>,
    /// The colour that stands for transparent.
    key: Option<[u8; 3]>,
    weights: BTreeMap<u32, u32>,
    sets: Vec<Set>,
}

fn count_of(element: &Element, name: &str) -> Result<Option<u32>, Error> {
    let Some(value) = element.integer(name)? else {
        return Ok(None);
    };
    let unfit = |_| element.error(format!("{name} cannot be {value}"));
    u32::try_from(value).map(Some).map_err(unfit)
}

fn wang_id(text: &str) -> Option<WangId> {
    if let Some(digits) = text.strip_prefix("0x") {
        let packed = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|place| {
            (packed >> (4 * place) & 15) as u8
        }));
    }
    let colours: Option<Vec<u8>> = text
        .split(',')
        .map(|colour| colour.trim().parse::<u8>().ok())
        .collect();
    colours?.try_into().ok()
}

/// Four corners in reading order, which count from 0 and may be left empty.
fn old_corners(text: &str) -> Option<WangId> {
    let colour = |text: &str| match text.trim() {
        "" => Some(0),
        number => number.parse::<u8>().ok()?.checked_add(1),
    };
    let colours: Option<Vec<u8>> = text.split(',').take(5).map(colour).collect();
    let [north_west, north_east, south_west, south_east] = colours?.try_into().ok()?;
    Some([0, north_east, 0, south_east, 0, south_west, 0, north_west])
}

impl Set {
    fn read(xml: &mut Xml, element: &Element) -> Result<Self, Error> {
        let mut set = Set {
            name: element.text("name")?,
            kind: element.text("type")?,
            ..Set::default()
        };
        while let Some(child) = xml.child(element)? {
            match child.name() {
                "wangcolor" | "wangcornercolor" | "wangedgecolor" | "terrain" => {
                    check_room(set.colours.len(), MAX_COLOURS)
                        .map_err(|cause| child.error(cause))?;
                    set.colours.push(child.text("name")?);
                }
                "wangtile" => {
                    let is_turned = ["hflip", "vflip", "dflip"]
                        .into_iter()
                        .any(|flip| child.integer(flip) == Ok(Some(1)));
                    if !is_turned {
                        set.add(
                            &child,
                            count_of(&child, "tileid")?,
                            wang_id(&child.text("wangid")?),
                        )?;
                    }
                }
                _ => {}
            }
        }
        Ok(set)
    }

    fn add(
        &mut self,
        element: &Element,
        tile: Option<u32>,
        colours: Option<WangId>,
    ) -> Result<(), Error> {
        check_room(self.tiles.len(), MAX_ITEMS).map_err(|cause| element.error(cause))?;
        let unread = || element.error("this tile has no id, or its colours cannot be read");
        self.tiles.push(tile.zip(colours).ok_or_else(unread)?);
        Ok(())
    }

    fn joins(&self) -> Joins {
        let uses = |first: usize| {
            self.tiles
                .iter()
                .any(|(_, id)| id.iter().skip(first).step_by(2).any(|&colour| colour != 0))
        };
        match self.kind.as_str() {
            "corner" => Joins::Corners,
            "edge" => Joins::Sides,
            "mixed" if uses(0) => Joins::Blob,
            _ if !uses(0) => Joins::Corners,
            _ if !uses(1) => Joins::Sides,
            _ => Joins::Blob,
        }
    }

    /// A tile's colours at the places that this kind of set looks at.
    fn counted_colours(&self, id: &WangId) -> Vec<u8> {
        let counted = self.joins().full();
        let places = (0..8).filter(|place| counted >> place & 1 == 1);
        places.map(|place| id[place]).collect()
    }

    /// The colour that most often shares a tile with this one and no third. The lowest wins a tie.
    fn partner_of(&self, colour: u8) -> u8 {
        let mut meetings = [0_usize; 256];
        for (_, id) in &self.tiles {
            let mut others = self.counted_colours(id);
            others.retain(|&other| other != colour);
            if let [other, rest @ ..] = &others[..]
                && id.contains(&colour)
                && rest.iter().all(|more| more == other)
            {
                meetings[usize::from(*other)] += 1;
            }
        }
        (0..=u8::MAX)
            .rev()
            .max_by_key(|&other| meetings[usize::from(other)])
            .unwrap_or(0)
    }

    /// The colour that this one is only the background of: the set has all of that one's blob, and not of its own.
    fn foreground_of(&self, colour: u8) -> Option<u8> {
        let is_whole = |colour: u8| {
            let mut has = [false; 256];
            for (_, mask) in self.masks(colour) {
                has[usize::from(mask)] = true;
            }
            Joins::Blob
                .masks()
                .into_iter()
                .all(|mask| has[usize::from(mask)])
        };
        let partner = self.partner_of(colour);
        let is_behind =
            self.joins() == Joins::Blob && partner != 0 && is_whole(partner) && !is_whole(colour);
        is_behind.then_some(partner)
    }

    /// The id and mask of each tile of a colour, and of the tiles that are all of the colour that it meets.
    fn masks(&self, colour: u8) -> Vec<(u32, u8)> {
        let joins = self.joins();
        let pair = [colour, self.partner_of(colour)];
        let mut found = Vec::new();
        for (tile, id) in &self.tiles {
            let colours = self.counted_colours(id);
            if colours.iter().all(|own| pair.contains(own)) {
                let mut mask = 0_u8;
                for (place, &own) in id.iter().enumerate() {
                    mask |= u8::from(own == colour) << place;
                }
                found.push((*tile, mask & joins.full()));
            }
        }
        // A tile with a corner that no blob has stands in only where there is no true one.
        let mut is_true = [false; 256];
        for &(_, mask) in &found {
            is_true[usize::from(mask)] = true;
        }
        let mut masks = Vec::new();
        for (tile, mask) in found {
            let reduced = joins.reduced(mask);
            if reduced == mask || !is_true[usize::from(reduced)] {
                masks.push((tile, reduced));
            }
        }
        masks
    }
}

impl WangSets {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (mut xml, root) = Xml::open_file(text, "tileset", "a Tiled tileset")?;
        let mut file = Self {
            tile_px: count_of(&root, "tilewidth")?.unwrap_or(0),
            margin: count_of(&root, "margin")?.unwrap_or(0),
            spacing: count_of(&root, "spacing")?.unwrap_or(0),
            columns: count_of(&root, "columns")?.filter(|&columns| columns > 0),
            ..Self::default()
        };
        let height = count_of(&root, "tileheight")?.unwrap_or(0);
        if height != file.tile_px || height == 0 {
            return Err(root.error(format!(
                "its tiles are {}×{height}, and a theme's are square",
                file.tile_px
            )));
        }
        let mut old = Set::default();
        while let Some(child) = xml.child(&root)? {
            match child.name() {
                "image" => file.read_image(&child)?,
                "terraintypes" => old.colours = Set::read(&mut xml, &child)?.colours,
                "tile" => file.read_tile(&child, &mut old)?,
                "wangsets" => {
                    while let Some(set) = xml.child(&child)? {
                        check_room(file.sets.len(), MAX_SETS).map_err(|cause| set.error(cause))?;
                        file.sets.push(Set::read(&mut xml, &set)?);
                    }
                }
                _ => {}
            }
        }
        xml.close_file()?;
        old.name = "Terrains".to_owned();
        file.sets.push(old);
        file.sets
            .retain(|set| !set.colours.is_empty() && !set.tiles.is_empty());
        if file.sets.is_empty() {
            return Err(Error::new(
                "this tileset has no terrain set; pass its picture with --layout",
            ));
        }
        Ok(file)
    }

    fn read_image(&mut self, image: &Element) -> Result<(), Error> {
        self.image = image.attribute("source")?;
        if let Ok(colour) = u32::from_str_radix(image.text("trans")?.trim_start_matches('#'), 16) {
            let [_, red, green, blue] = colour.to_be_bytes();
            self.key = Some([red, green, blue]);
        }
        Ok(())
    }

    fn read_tile(&mut self, tile: &Element, old: &mut Set) -> Result<(), Error> {
        let id = count_of(tile, "id")?;
        if let (Some(id), Some(odds)) = (id, tile.real("probability")?) {
            check_room(self.weights.len(), MAX_ITEMS).map_err(|cause| tile.error(cause))?;
            self.weights.insert(
                id,
                (odds * f64::from(SheetTile::USUAL_WEIGHT)).round() as u32,
            );
        }
        match tile.attribute("terrain")? {
            Some(corners) => old.add(tile, id, old_corners(&corners)),
            None => Ok(()),
        }
    }

    /// Each terrain's set and colour.
    fn terrains(&self) -> Vec<(&Set, u8)> {
        let mut terrains = Vec::new();
        for set in &self.sets {
            terrains.extend((1..=set.colours.len() as u8).map(|colour| (set, colour)));
        }
        terrains
    }

    /// Each as `Set/Colour`.
    pub fn names(&self) -> Vec<String> {
        self.terrains()
            .into_iter()
            .map(|(set, colour)| format!("{}/{}", set.name, colour_name(set, colour)))
            .collect()
    }

    /// The place among [`Self::names`] of the first terrain that a colour, a set or both name.
    pub fn find(&self, wanted: &str) -> Result<usize, Error> {
        let names = self.names();
        let terrains = self.terrains();
        let is_wanted = |name: &str| name.eq_ignore_ascii_case(wanted);
        let by_colour = || {
            terrains
                .iter()
                .position(|&(set, colour)| is_wanted(&colour_name(set, colour)))
        };
        let by_set = || terrains.iter().position(|(set, _)| is_wanted(&set.name));
        let found = names.iter().position(|name| is_wanted(name));
        found.or_else(by_colour).or_else(by_set).ok_or_else(|| {
            let all = listing(names.iter().map(|name| quoted(name)));
            Error::new(format!(
                "no terrain is called {}; it has {all}",
                quoted(wanted)
            ))
        })
    }

    /// The picture that the tileset at `path` names.
    pub fn sheet(&self, files: &dyn Files, path: &Path) -> Result<Picture, Error> {
        let Some(image) = &self.image else {
            return Err(Error::new(
                "this tileset is a collection of pictures, and a theme needs one sheet",
            ));
        };
        let path = file_beside(path, image);
        let sheet =
            store::read_plain_file(files, &path).and_then(|bytes| Picture::from_png(&bytes));
        let mut sheet = sheet.map_err(|error| error.in_file(&path))?;
        for pixel in &mut sheet.pixels {
            if self.key.is_some_and(|key| pixel[..3] == key) {
                *pixel = [0; 4];
            }
        }
        Ok(sheet)
    }

    /// Takes a place among [`Self::names`].
    pub fn block(&self, sheet: Picture, terrain: usize) -> Result<Block, Error> {
        let Some(&(set, colour)) = self.terrains().get(terrain) else {
            return Err(Error::new("the tileset has no such terrain"));
        };
        if let Some(other) = set.foreground_of(colour) {
            let [own, other] = [colour, other].map(|colour| colour_name(set, colour));
            return Err(Error::new(format!(
                "{} is only what lies round {other} in this set; choose {other}, as the floor to have walls of {0}, \
                 or as the walls to have a floor of it",
                quoted(&own),
                other = quoted(&other)
            )));
        }
        let stride = self.tile_px.saturating_add(self.spacing);
        let across = sheet
            .width
            .saturating_sub(self.margin)
            .saturating_add(self.spacing)
            / stride;
        let columns = self.columns.unwrap_or(across.max(1));
        let pixel = |tiles: u32| tiles.saturating_mul(stride).saturating_add(self.margin);
        let tile_of = |(id, mask): (u32, u8)| SheetTile {
            mask: Some(mask),
            at: (pixel(id % columns), pixel(id / columns)),
            weight: self
                .weights
                .get(&id)
                .copied()
                .unwrap_or(SheetTile::USUAL_WEIGHT),
        };
        let tiles = set.masks(colour).into_iter().map(tile_of).collect();
        Block {
            sheet,
            tile_px: self.tile_px,
            joins: set.joins(),
            tiles,
            backdrop: None,
        }
        .finished(&[], LoneTile::MayBeBare)
    }
}

fn colour_name(set: &Set, colour: u8) -> String {
    match set.colours[usize::from(colour) - 1].as_str() {
        "" => colour.to_string(),
        name => name.to_owned(),
    }
}
