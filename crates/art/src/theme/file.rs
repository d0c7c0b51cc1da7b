//! A theme's folder: `theme.ron`, the sheet that it names, and its terrains and rules.

use std::cell::Cell;
use std::path::Path;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::built_in::{BuiltInTheme, FIRST_RELEASE, SHEET_FILE};
use super::cutting::{Bases, cut};
use super::description::{Description, NamedDrawings, PieceKey, SpriteKey};
use super::keys::KEY_COLOURS;
use super::{BUILT_IN, LoadedTileset, Picture, Sprite, THEME_FILE, Theme, terrain};
use crate::rules::{MAX_CELL_PX, RULES_FILE, Rulebook};
use hedgerow_core::chance::Key;
use hedgerow_core::pause;
use hedgerow_core::store::{self, Error, Files, MAX_BYTES, Notation, Whole, quoted};
use hedgerow_core::words::listing;

impl Theme {
    pub fn built_in(index: usize) -> Arc<Theme> {
        fn decode(index: usize) -> Arc<Theme> {
            let own = BUILT_IN[index];
            let theme = pause::never(|| match own.rules {
                Some(files) => embedded_with_rules(&own, files.rules),
                None => embedded(own.description, own.sheet),
            });
            Arc::new(theme.unwrap_or_else(|error| panic!("a built-in theme: {error}")))
        }
        static THEMES: [LazyLock<Arc<Theme>>; BUILT_IN.len()] = [
            LazyLock::new(|| decode(0)),
            LazyLock::new(|| decode(1)),
            LazyLock::new(|| decode(2)),
        ];
        THEMES[index].clone()
    }

    pub(super) fn of_first_release(index: usize) -> Arc<Theme> {
        let (description, sheet) = FIRST_RELEASE[index];
        Arc::new(
            embedded(description, sheet)
                .unwrap_or_else(|error| panic!("a built-in theme: {error}")),
        )
    }
}

pub fn load(files: &dyn Files, folder: &Path) -> Result<Theme, Error> {
    let path = folder.join(THEME_FILE);
    if !store::exists(files, &path) {
        let built_in = listing(BUILT_IN.map(|theme| theme.name));
        return Err(Error::new(format!(
            "there is no theme here: it has no {THEME_FILE}; the built-in themes are {built_in}"
        ))
        .in_file(folder));
    }
    let fingerprint = Cell::new(Key(0));
    let read_sheet = |name: &str| {
        let path = folder.join(name);
        let sheet =
            store::read_plain_file(files, &path).and_then(|bytes| Picture::from_png(&bytes));
        let sheet = sheet.map_err(|error| error.in_file(&path))?;
        fingerprint.update(|key| sheet.added_to(key));
        Ok(sheet)
    };
    let text = store::read_plain_text(files, &path);
    let text = text.map_err(|error| error.in_file(&path))?;
    fingerprint.update(|key| key.with_text(&text));
    let mut theme = parse(&text, read_sheet).map_err(|error| error.in_file(&path))?;
    if let Some(text) = terrain::read_text(files, folder)? {
        fingerprint.update(|key| key.with_text(&text));
        terrain::dress(&mut theme, &text, read_sheet)
            .map_err(|error| error.in_file(&folder.join(terrain::TERRAINS_FILE)))?;
    }
    theme.fingerprint = Some(fingerprint.get());
    match read_rules(files, folder)? {
        Some(book) => Arc::new(theme)
            .with_rules(files, folder, book)
            .map_err(|error| error.in_file(&folder.join(RULES_FILE))),
        None => Ok(theme),
    }
}

/// The rules of the theme in a folder, if it has any.
pub fn read_rules(files: &dyn Files, folder: &Path) -> Result<Option<Rulebook>, Error> {
    let path = folder.join(RULES_FILE);
    if !store::exists(files, &path) {
        return Ok(None);
    }
    let text = store::read_plain_text(files, &path);
    let book = text.and_then(|text| Rulebook::parse(&text));
    book.map(Some).map_err(|error| error.in_file(&path))
}

/// A theme from the texts of its files, whose tiles are all clear. It is enough to tell which tile goes where.
pub fn without_pictures(description: &str, rules: Option<&str>) -> Result<Theme, Error> {
    let no_sheet = |_: &str| {
        Err(Error::new(
            "a theme with a sheet of sprites needs its picture",
        ))
    };
    let theme = parse(description, no_sheet)?;
    let Some(book) = rules.map(Rulebook::parse).transpose()? else {
        return Ok(theme);
    };
    let bare = |tileset| Arc::new(LoadedTileset::without_pictures(tileset, None, book.cell_px));
    let tilesets = book.tilesets.iter().map(bare).collect();
    Ok(Arc::new(theme).with_loaded_rules(book, tilesets))
}

/// The files that a theme in a folder is read from, as far as that can be told.
pub fn paths(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    let path = folder.join(THEME_FILE);
    let description =
        store::read_plain_text(files, &path).and_then(|text| Description::parse(&text));
    let mut paths = vec![path];
    if let Ok(description) = description {
        paths.extend(description.sheet.map(|sheet| folder.join(sheet)));
    }
    paths.push(folder.join(RULES_FILE));
    if let Ok(Some(book)) = read_rules(files, folder) {
        for tileset in &book.tilesets {
            let own = tileset.file.iter().chain(tileset.picture_paths());
            paths.extend(own.map(|path| folder.join(&**path)));
        }
    }
    paths.extend(terrain::paths(files, folder));
    paths
}

pub fn from_bytes(description: &str, sheet: &[u8]) -> Result<Theme, Error> {
    parse(description, |_| Picture::from_png(sheet))
}

/// Gives a theme the terrains of a `terrains.ron`, all from one sheet. Only the fuzz targets call this.
pub fn dress_from_bytes(theme: &mut Theme, terrains: &str, sheet: &[u8]) -> Result<(), Error> {
    terrain::dress(theme, terrains, |_| Picture::from_png(sheet))
}

/// Reads one of the program's own themes, which borrows from no other.
fn embedded(description: &str, sheet: &[u8]) -> Result<Theme, Error> {
    let description = Description::parse(description)?;
    let sheet = Picture::from_png(sheet)?;
    Ok(cut(
        &description,
        &sheet,
        description.cell_px,
        Bases::default(),
    ))
}

/// One of the program's own that is all rules, with one tileset on its sheet.
fn embedded_with_rules(own: &BuiltInTheme, rules: &str) -> Result<Theme, Error> {
    let book = Rulebook::parse(rules)?;
    let mut tileset = LoadedTileset::without_pictures(&book.tilesets[0], None, book.cell_px);
    tileset.add(&SHEET_FILE.into(), Picture::from_png(own.sheet)?.into())?;
    let plain = Arc::new(without_pictures(own.description, None)?);
    Ok(plain.with_loaded_rules(book, vec![Arc::new(tileset)]))
}

pub(super) fn parse(
    text: &str,
    read_sheet: impl FnOnce(&str) -> Result<Picture, Error>,
) -> Result<Theme, Error> {
    let description = Description::parse(text)?;
    let fault =
        |field: &str, cause: String| Notation::Ron.locate(text, Error::new(cause), field, None);
    if !(1..=MAX_CELL_PX).contains(&description.cell_px) {
        return Err(fault(
            "cell_px",
            format!(
                "cell_px is {}, and the limit is 1 to {MAX_CELL_PX}",
                description.cell_px
            ),
        ));
    }
    let base = description.base.as_deref().unwrap_or(BUILT_IN[0].name);
    let base = BUILT_IN.iter().find(|theme| theme.name == base);
    let base = base.map(|theme| theme.lender).ok_or_else(|| {
        fault(
            "base",
            format!(
                "the base must be one of {}",
                listing(BUILT_IN.map(|theme| theme.name))
            ),
        )
    })?;
    let mut sheet = match &description.sheet {
        Some(name) => read_sheet(name)?,
        None if description.entries().is_empty() => Picture::filled(1, 1, [0; 4]),
        None => {
            let cause = "it lists drawings, but no `sheet` that they are on".to_owned();
            return Err(fault("sprites", cause));
        }
    };
    let scale = 1 + description.cell_px % 2;
    if scale > 1 {
        if sheet.bytes().len() as u64 > MAX_BYTES / 4 {
            return Err(fault(
                "cell_px",
                "an odd cell_px doubles the sheet, which passes the limit of 256 MiB".to_owned(),
            ));
        }
        sheet = sheet.resized(2 * sheet.width, 2 * sheet.height);
    }
    let cell_px = description.cell_px * scale;
    check(&description, &sheet, cell_px / 2).map_err(|(kind, name, cause)| {
        let name = quoted(&name).to_string();
        let map = text.find(&format!("{kind}s")).unwrap_or(0);
        let offset = map + text[map..].find(&name).unwrap_or(0);
        Error::new(format!("{kind} {name}: {cause}")).at_offset(text, offset)
    })?;
    let bases = Bases {
        first_release: (description.format.0 == 1).then(|| Theme::of_first_release(base)),
        built_in: Some(Theme::built_in(base)),
    };
    Ok(cut(&description, &sheet, cell_px, bases))
}

/// The kind of an entry, its name, and what is wrong with it.
type Mistake = (&'static str, String, String);

fn check(description: &Description, sheet: &Picture, quarter_px: u32) -> Result<(), Mistake> {
    let middle = PieceKey(SpriteKey {
        sprite: Sprite::Grass,
        suffix: "",
    });
    for (name, pieces) in &description.grounds {
        if !pieces.0.contains_key(&middle) {
            let cause = "it has no \"middle\", which stands in for the pieces that are left out";
            return Err(("ground", name.clone(), cause.to_owned()));
        }
    }
    for (name, thing) in &description.things {
        if thing.size.0 == 0 || thing.size.1 == 0 {
            let cause = "its size is at least (1, 1)";
            return Err(("thing", name.clone(), cause.to_owned()));
        }
    }
    let mut bytes = 0;
    for entry in description.entries() {
        match bytes_of(&entry, sheet, quarter_px.into()) {
            Ok(more) => bytes += more,
            Err(mut cause) => {
                if let Some(piece) = entry.piece {
                    cause += &format!(" (in its piece {})", quoted(&piece));
                }
                return Err((entry.kind, entry.name, cause));
            }
        }
        if bytes > MAX_BYTES {
            let cause = "the drawings add up to more than the limit of 256 MiB";
            return Err((entry.kind, entry.name, cause.to_owned()));
        }
    }
    Ok(())
}

/// How much memory an entry's drawings take, if they are on the sheet.
fn bytes_of(entry: &NamedDrawings, sheet: &Picture, quarter_px: u64) -> Result<u64, String> {
    if entry.places.is_empty() {
        return Err("it has no drawing; leave it out to use that of the base theme".to_owned());
    }
    let width = u64::from(entry.quarters.0) * quarter_px;
    let height = u64::from(entry.quarters.1) * quarter_px;
    for &Whole((x, y)) in entry.places {
        let right = u64::from(x) * quarter_px + width;
        let bottom = u64::from(y) * quarter_px + height;
        if right > sheet.width.into() || bottom > sheet.height.into() {
            return Err(format!(
                "({x}, {y}), counted in quarters, is not wholly on the sheet"
            ));
        }
    }
    let is_coloured = [Sprite::NamedKey.name(), Sprite::NamedLock.name()].contains(&&*entry.name);
    let copies = if is_coloured { KEY_COLOURS } else { 1 };
    Ok(4 * width * height * (copies * entry.places.len()) as u64)
}
