//! Reads a tileset's pictures, which tell where its tiles lie and which of them nothing shows through.

use std::path::Path;

use super::description::{Description, OwnPicture};
use crate::read::source::file_beside;
use hedgerow_art::theme::Picture;
use hedgerow_core::grid::Area;
use hedgerow_core::level::{Colour, Text, TilePicture, TileSheet, Tileset};
use hedgerow_core::store::{self, Error, Files, quoted};

/// The most pixels that are unpacked for one file, which bounds the time that it takes.
const MOST_PIXELS: u64 = 1 << 28;
/// A tileset's name stands before many of its tiles in a level's file.
const LONGEST_NAME: usize = 60;

/// How a bare picture is cut into tiles, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetCut {
    pub tile_px: (u32, u32),
    pub margin: u32,
    pub spacing: u32,
}

/// Reads a `.tsx`, a `.tsj`, or a PNG that is cut as `cut` says. The tileset's paths lead from `folder`.
pub fn open_tileset(
    files: &dyn Files,
    path: &Path,
    cut: Option<SheetCut>,
    folder: &Path,
) -> Result<Tileset, Error> {
    let in_file = |error: Error| error.in_file(path);
    let bytes = store::read_plain_file(files, path)?;
    let is_picture = bytes.starts_with(b"\x89PNG");
    let description = match cut {
        Some(cut) if is_picture => Description {
            tile_px: [cut.tile_px.0.into(), cut.tile_px.1.into()],
            margin: cut.margin.into(),
            spacing: cut.spacing.into(),
            sheet: path.file_name().map(|name| name.to_string_lossy().into()),
            ..Description::default()
        },
        None if is_picture => {
            return Err(in_file(Error::new(
                "a picture does not say how large its tiles are",
            )));
        }
        _ => store::decode_text(bytes)
            .and_then(|text| Description::of_file(&text))
            .map_err(in_file)?,
    };
    let mut reader = PictureReader::new(files, folder);
    let tileset = reader.tileset(&description, path, !is_picture);
    tileset.map_err(in_file)
}

/// Reads pictures for tilesets whose paths lead from one folder.
pub struct PictureReader<'a> {
    files: &'a dyn Files,
    folder: &'a Path,
    pixels_read: u64,
    /// The picture that was read last, since many tiles are cut from one.
    last: Option<(Text, Picture)>,
}

impl<'a> PictureReader<'a> {
    pub fn new(files: &'a dyn Files, folder: &'a Path) -> Self {
        Self {
            files,
            folder,
            pixels_read: 0,
            last: None,
        }
    }

    /// `home` is the file that holds the description, which is either the tileset's own or a map.
    pub fn tileset(
        &mut self,
        description: &Description,
        home: &Path,
        is_its_own: bool,
    ) -> Result<Tileset, Error> {
        let stem = home.file_stem().unwrap_or_default().to_string_lossy();
        let title = Some(description.name.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or(&stem);
        let mut tileset = Tileset {
            name: Tileset::name_for(&title[..title.floor_char_boundary(LONGEST_NAME)]),
            file: is_its_own.then(|| self.path_of(home)),
            tile_px: description.tile_px.map(length).into(),
            offset: description.offset.map(distance).into(),
            object_alignment: description.object_alignment.as_deref().map(Into::into),
            tiles: description.tiles.values().cloned().collect(),
            ..Tileset::default()
        };
        let name = tileset.name.clone();
        let fault = |cause: String| Error::new(format!("the tileset {}: {cause}", quoted(&name)));
        let mut opaque = Vec::new();
        if let Some(sheet) = &description.sheet {
            let path = self.path_of(&file_beside(home, sheet));
            let picture = self.picture(&path)?;
            tileset.sheet = Some(TileSheet {
                picture: path,
                size: (picture.width, picture.height),
                margin: length(description.margin),
                spacing: length(description.spacing),
                clear: description.clear,
                counts_cut_tiles: false,
            });
            tileset.validate().map_err(fault)?;
            let regions =
                (0..tileset.id_count()).filter_map(|id| Some((id, tileset.region(id)?.1)));
            let solid = regions.filter(|&(_, area)| is_opaque(picture, area, description.clear));
            opaque.extend(solid.map(|(id, _)| id));
        } else {
            for (&id, own) in &description.pictures {
                let path = self.path_of(&file_beside(home, &own.file));
                let picture = self.picture(&path)?;
                let own = own_picture(id, path, own, picture).map_err(fault)?;
                opaque.extend(is_opaque(picture, own.area(), None).then_some(id));
                // Many tiles can be the same large part of one picture.
                self.count_pixels(own.area().size().cells())?;
                tileset.tile_px = (
                    tileset.tile_px.0.max(own.size.0),
                    tileset.tile_px.1.max(own.size.1),
                );
                tileset.pictures.push(own);
            }
        }
        if tileset.id_count() == 0 {
            return Err(fault(
                "it has no picture, or none that holds a whole tile".to_owned(),
            ));
        }
        tileset.set_opaque(opaque);
        tileset.validate().map_err(fault)?;
        Ok(tileset)
    }

    /// The picture of one tile of a tileset that this has read.
    pub fn tile(&mut self, tileset: &Tileset, id: u32) -> Option<Picture> {
        let (path, area) = tileset.region(id)?;
        self.count_pixels(area.size().cells()).ok()?;
        let whole = self.picture(path).ok().filter(|whole| holds(whole, area))?;
        let [x, y, width, height] =
            [area.left, area.top, area.width(), area.height()].map(|px| px as u32);
        let mut picture = whole.cropped(x, y, width, height);
        let clear = tileset.sheet.as_ref().and_then(|sheet| sheet.clear);
        for pixel in picture
            .pixels
            .iter_mut()
            .filter(|pixel| is_clear(**pixel, clear))
        {
            *pixel = [0; 4];
        }
        Some(picture)
    }

    /// A picture, and its path as a tileset has it.
    pub fn open(&mut self, file: &Path) -> Result<(Text, &Picture), Error> {
        let path = self.path_of(file);
        Ok((path.clone(), self.picture(&path)?))
    }

    pub fn missing(&self, file: &Path) -> Error {
        Error::new(format!(
            "the picture {} is missing",
            quoted(&self.path_of(file))
        ))
    }

    fn path_of(&self, file: &Path) -> Text {
        store::relative(self.files, file, self.folder).into()
    }

    fn picture(&mut self, path: &Text) -> Result<&Picture, Error> {
        let last = match self.last.take().filter(|(last, _)| last == path) {
            Some(last) => last,
            None => (path.clone(), self.read(path)?),
        };
        Ok(&self.last.insert(last).1)
    }

    fn read(&mut self, path: &str) -> Result<Picture, Error> {
        let file = self.folder.join(path);
        if !store::exists(self.files, &file) {
            return Err(self.missing(&file));
        }
        let bytes = store::read_plain_file(self.files, &file)?;
        let picture = Picture::from_png(&bytes)
            .map_err(|error| Error::new(format!("the picture {}: {error}", quoted(path))))?;
        self.count_pixels(picture.pixels.len().max(bytes.len()))?;
        Ok(picture)
    }

    fn count_pixels(&mut self, more: usize) -> Result<(), Error> {
        self.pixels_read += more as u64;
        if self.pixels_read > MOST_PIXELS {
            return Err(Error::new(
                "its pictures add up to more than the limit of 2^28 pixels",
            ));
        }
        Ok(())
    }
}

/// A number that cannot be a length becomes one that validation refuses.
fn length(px: i64) -> u32 {
    px.try_into().unwrap_or(u32::MAX)
}

fn distance(px: i64) -> i32 {
    px.try_into().unwrap_or(i32::MAX)
}

fn own_picture(
    id: u32,
    path: Text,
    own: &OwnPicture,
    picture: &Picture,
) -> Result<TilePicture, String> {
    let [x, y, width, height] = own.part.map(|px| px.map(length));
    let tile = TilePicture {
        id,
        picture: path,
        at: (x.unwrap_or(0), y.unwrap_or(0)),
        size: (
            width.unwrap_or(picture.width),
            height.unwrap_or(picture.height),
        ),
    };
    let fits = |at: u32, size: u32, whole: u32| at.saturating_add(size) <= whole;
    if !fits(tile.at.0, tile.size.0, picture.width) || !fits(tile.at.1, tile.size.1, picture.height)
    {
        return Err(format!(
            "its tile {id} is off the picture {}",
            quoted(&tile.picture)
        ));
    }
    Ok(tile)
}

fn holds(picture: &Picture, area: Area) -> bool {
    area.right as u32 <= picture.width && area.bottom as u32 <= picture.height
}

fn is_clear([red, green, blue, _]: [u8; 4], clear: Option<Colour>) -> bool {
    clear == Some((red, green, blue))
}

fn is_opaque(picture: &Picture, area: Area, clear: Option<Colour>) -> bool {
    area.cells().all(|at| {
        let pixel = picture.at(at.x as u32, at.y as u32);
        pixel[3] == u8::MAX && !is_clear(pixel, clear)
    })
}
