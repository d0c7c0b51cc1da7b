//! One picture with the art of every marker that a level can have, on any seed.
//!
//! The theme's own art comes first, so levels that add none share the picture. Tiled wants the tiles of a tileset to be
//! of one size, so the picture has a [`Cut`] for each size, and every slot lies on the grid of its cut.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sheet::file_name;
use crate::scene::{Look, MarkerArt};
use crate::theme::Picture;
use crate::theme::{Sprite, Theme};
use hedgerow_core::chance::Key;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::layout::PlacedMarker;
use hedgerow_core::level::{Kit, Level, MarkerKind, MarkerType, Tile};
use hedgerow_core::store::Error;

/// The picture's sides are multiples of this many cells, which the usual sizes of art divide.
const STEP: i32 = 12;
const MOST_PIXELS: u64 = 1 << 26;

pub struct MarkerSheet {
    pub file: String,
    pub size: Size,
    pub cuts: Vec<Cut>,
    theme: Arc<Theme>,
    cell_px: i32,
    /// In the order of the picture.
    arts: Vec<Art>,
    slots: FxHashMap<Art, MarkerSlot>,
}

/// The whole picture as tiles of one size.
pub struct Cut {
    pub name: String,
    pub tile_size: Size,
    /// Tiles are numbered from 0, through one cut after another.
    pub first_number: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct MarkerSlot {
    pub number: u32,
    /// Its pixels in the picture.
    pub region: Area,
    /// From the top left of a marker's cells to that of the slot, which reaches as far past them on the other sides.
    pub offset: Cell,
    /// The user's own tile that shows the same, when it is stretched to the slot's size.
    pub figure: Option<FigureTile>,
}

/// A tile of one of the user's tilesets.
#[derive(Clone, Copy, Debug)]
pub struct FigureTile {
    pub number: u32,
    /// The place of its tileset, and its pixels in that set's picture.
    pub set: usize,
    pub region: Area,
}

/// A look and its pixels, measured from the top left of its marker.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Art {
    look: Look,
    place: Area,
    footprint: Area,
}

impl Art {
    fn new(art: MarkerArt, cells: Size, cell_px: i32) -> Self {
        Self {
            place: art.pixels(cell_px as u32),
            footprint: Size::new(cells.width * cell_px, cells.height * cell_px).area(),
            look: art.look,
        }
    }

    fn frame(&self) -> Area {
        self.place.union(self.footprint)
    }
}

/// Art in the order in which it was first named.
struct Collection<'a> {
    theme: &'a Theme,
    cell_px: i32,
    list: Vec<Art>,
    known: FxHashSet<Art>,
}

impl Collection<'_> {
    fn add(&mut self, art: MarkerArt, cells: Size) {
        let art = Art::new(art, cells, self.cell_px);
        if self.known.insert(art.clone()) {
            self.list.push(art);
        }
    }

    /// Both ways round, as a prefab may turn it.
    fn add_kind(&mut self, kind: &MarkerKind, marker_type: Option<&MarkerType>, size: Size) {
        for cells in [size, Size::new(size.height, size.width)] {
            for art in MarkerArt::variants(self.theme, kind, marker_type, cells) {
                self.add(art, cells);
            }
        }
    }

    fn add_themes_own(&mut self) {
        let theme = self.theme;
        let one = Size::new(1, 1);
        for sprite in [
            Sprite::Start,
            Sprite::Exit,
            Sprite::RatRight,
            Sprite::SmallKey,
            Sprite::Key,
            Sprite::Custom,
            Sprite::Chest,
        ] {
            self.add(MarkerArt::of_sprite(theme, sprite, 0), one);
        }
        for variant in 0..=u8::MAX {
            self.add(MarkerArt::of_sprite(theme, Sprite::NamedKey, variant), one);
        }
        for (name, thing) in &theme.things {
            if !theme.pictures.contains_key(name) {
                self.add_kind(&MarkerKind::Custom(name.as_str().into()), None, thing.size);
            }
        }
    }

    /// Returns a hash of what the level adds to the theme's, if it adds any.
    fn add_levels_own(&mut self, level: &Level, kit: &Kit) -> Option<Key> {
        let mut additions = None;
        for kind in kit.placeable_kinds(&level.graph) {
            let marker_type = kit.type_of(&kind).map(Arc::as_ref);
            let size = marker_type.map_or(Size::new(1, 1), |marker_type| marker_type.size);
            let count = self.list.len();
            self.add_kind(&kind, marker_type, size);
            if self.list.len() > count {
                let key = additions.unwrap_or(Key(0));
                let key = key.with_text(kind.name().map_or("", |name| name));
                additions = Some(self.with_art_of(marker_type, key));
            }
        }
        additions
    }

    /// Adds to a hash all that decides how a type is drawn. A picture counts by its pixels, wherever its file lies.
    fn with_art_of(&self, marker_type: Option<&MarkerType>, key: Key) -> Key {
        let Some(marker_type) = marker_type else {
            return key.with_text("");
        };
        match self.theme.pictures.get(&*marker_type.name) {
            Some(picture) => {
                let Size { width, height } = marker_type.size;
                picture.added_to(key.with(width as u64).with(height as u64))
            }
            None => key.with_text(&marker_type.to_string()),
        }
    }
}

impl MarkerSheet {
    /// `theme` has the pictures of the level's marker types.
    pub fn new(
        theme: Arc<Theme>,
        theme_name: &str,
        level: &Level,
        kit: &Kit,
        cell_px: u32,
    ) -> Result<Self, Error> {
        let mut collection = Collection {
            theme: &theme,
            cell_px: cell_px as i32,
            list: Vec::new(),
            known: FxHashSet::default(),
        };
        collection.add_themes_own();
        let additions = collection.add_levels_own(level, kit);
        let mut by_size = BTreeMap::<(i32, i32), Vec<Art>>::new();
        for art in collection.list {
            let frame = art.frame();
            let sides = (frame.height(), frame.width());
            by_size.entry(sides).or_default().push(art);
        }
        let mut sheet = Self {
            file: file_name(theme_name, "markers", &theme, cell_px, additions),
            size: Size::new(0, 0),
            cuts: Vec::new(),
            theme,
            cell_px: cell_px as i32,
            arts: Vec::new(),
            slots: FxHashMap::default(),
        };
        sheet.lay_out(theme_name, by_size)?;
        Ok(sheet)
    }

    /// `by_size` is keyed by height and width.
    fn lay_out(
        &mut self,
        name: &str,
        by_size: BTreeMap<(i32, i32), Vec<Art>>,
    ) -> Result<(), Error> {
        let step = (STEP * self.cell_px) as u64;
        let widest = by_size.keys().map(|&(_, width)| width as u64).max();
        let width = widest.unwrap_or(0).max(2 * step).next_multiple_of(step);
        let mut first_rows = Vec::new();
        let mut height: u64 = 0;
        for (&(tile_height, tile_width), arts) in &by_size {
            let first_row = height.div_ceil(tile_height as u64);
            let rows = (arts.len() as u64).div_ceil(width / tile_width as u64);
            first_rows.push(first_row as i32);
            height = (first_row + rows) * tile_height as u64;
        }
        let height = height.next_multiple_of(step);
        if width * height > MOST_PIXELS {
            return Err(Error::new(format!(
                "the markers' picture would be {width}×{height}, and the limit is 2^26 pixels; pass a smaller --cell-px"
            )));
        }
        self.size = Size::new(width as i32, height as i32);

        let mut first_number = 0;
        for (((height, width), arts), first_row) in by_size.into_iter().zip(first_rows) {
            let columns = self.size.width / width;
            for (art, index) in arts.into_iter().zip(first_row * columns..) {
                let corner = Cell::new(index % columns * width, index / columns * height);
                let slot = MarkerSlot {
                    number: first_number + index as u32,
                    region: Area::sized(corner, width, height),
                    offset: art.frame().origin(),
                    figure: None,
                };
                self.slots.insert(art.clone(), slot);
                self.arts.push(art);
            }
            self.cuts.push(Cut {
                name: format!("{name}_markers_{width}x{height}"),
                tile_size: Size::new(width, height),
                first_number,
            });
            first_number += (columns * (self.size.height / height)) as u32;
        }
        Ok(())
    }

    /// How many numbers its cuts take.
    pub fn tile_count(&self) -> u32 {
        self.cuts.last().map_or(0, |last| {
            let Size { width, height } = last.tile_size;
            last.first_number + ((self.size.width / width) * (self.size.height / height)) as u32
        })
    }

    /// Tells the slots of the theme's figures which of the user's tiles they show.
    pub(super) fn use_figures(&mut self, tile_of: impl Fn(&Tile) -> Option<FigureTile>) {
        let theme = &*self.theme;
        let mut figures = FxHashMap::default();
        for (name, tiles) in theme.rules.iter().flat_map(|rules| &rules.book().figures) {
            let looks: Vec<Look> =
                match Sprite::themed().find(|it| it.name() == &**name && it.quarters() == 2) {
                    Some(sprite) => theme
                        .variants(sprite)
                        .all()
                        .into_iter()
                        .map(Look::Drawing)
                        .collect(),
                    None if theme.pictures.contains_key(&**name)
                        || !theme.things.contains_key(&**name) =>
                    {
                        continue;
                    }
                    None => {
                        let arts = MarkerArt::variants(
                            theme,
                            &MarkerKind::Custom(name.clone()),
                            None,
                            Size::new(1, 1),
                        );
                        arts.into_iter().map(|art| art.look).collect()
                    }
                };
            figures.extend(looks.into_iter().zip(tiles));
        }
        #[expect(clippy::iter_over_hash_type, reason = "the order has no effect")]
        for (art, slot) in &mut self.slots {
            let tile = figures.get(&art.look).filter(|_| art.place == art.frame());
            slot.figure = tile.and_then(|tile| tile_of(tile));
        }
    }

    pub fn slot_of(&self, marker: &PlacedMarker) -> Option<MarkerSlot> {
        self.slot(MarkerArt::of(&self.theme, marker, 0), marker.size)
    }

    /// For a marker that is not placed.
    pub fn slot_of_kind(
        &self,
        kind: &MarkerKind,
        marker_type: Option<&MarkerType>,
    ) -> Option<MarkerSlot> {
        let cells = marker_type.map_or(Size::new(1, 1), |marker_type| marker_type.size);
        self.slot(MarkerArt::of_kind(&self.theme, kind, marker_type), cells)
    }

    fn slot(&self, art: MarkerArt, cells: Size) -> Option<MarkerSlot> {
        self.slots.get(&Art::new(art, cells, self.cell_px)).copied()
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::filled(self.size.width as u32, self.size.height as u32, [0; 4]);
        for art in &self.arts {
            let slot = self.slots[art];
            let width = art.place.width() as u32;
            let height = art.place.height() as u32;
            picture.draw(
                &art.look.picture(&self.theme).resized(width, height),
                slot.region.left + art.place.left - slot.offset.x,
                slot.region.top + art.place.top - slot.offset.y,
            );
        }
        picture
    }
}
