//! `theme new` and `theme add`: a theme to paint over, or one of the user's own tileset.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};

use super::console::say;
use super::failure::{CommandResult, Failure, usage};
use super::pairs::number_pair;
use super::rule_theme::{RuleArgs, write_made};
use crate::desktop::Disk;
use hedgerow_art::theme::{self, BUILT_IN, Block, Picture, Placing, Role, Starter, TileLayout};
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::listing;
use hedgerow_formats::{CutTerrain, TerrainSets, TilesetFile, theme_from};

#[derive(Subcommand)]
pub enum ThemeCommand {
    /// Write a theme to paint over, or one of your own tileset
    #[command(after_help = "Examples:\n  hedgerow theme new moor\n  \
        hedgerow theme new moor --from sheet.png --layout godot-3x3 --tile-px 16 --at 0,4\n  \
        hedgerow theme new isle --from tiles.tsx --terrain Sand --as floor\n  \
        hedgerow theme new cave --from world.ldtk --level Snow\n  \
        hedgerow theme new keep --from sample.tmx --walls 1-30,41")]
    New {
        #[arg(value_name = "DIR", required_unless_present = "from")]
        folder: Option<PathBuf>,
        /// Tiled maps to learn from, an LDtk project with rules, or a tileset: a PNG sheet, or a file of
        /// Tiled's or Godot's with terrains
        #[arg(long, value_name = "FILE", num_args = 1..)]
        from: Vec<PathBuf>,
        #[command(flatten)]
        rules: RuleArgs,
        #[command(flatten)]
        block: BlockArgs,
        /// The built-in theme to copy, and to take missing sprites from
        #[arg(long, default_value = BUILT_IN[0].name, value_parser = BUILT_IN.map(|theme| theme.name))]
        base: String,
    },
    /// Put another block of a tileset into a theme
    #[command(
        after_help = "Example:\n  hedgerow theme add moor --from water.png --layout corners --as water"
    )]
    Add {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// A tileset: a PNG sheet, or a file of Tiled's or Godot's with terrains
        #[arg(long, value_name = "FILE")]
        from: PathBuf,
        #[command(flatten)]
        block: BlockArgs,
    },
}

#[derive(Args)]
pub struct BlockArgs {
    /// The order of the block's tiles, unless the sheet's size tells it
    #[arg(long, value_name = "NAME", requires = "from", value_parser = PossibleValuesParser::new(TileLayout::ALL.map(|layout| layout.name)))]
    layout: Option<String>,
    /// The side of a tile in pixels, unless the sheet's size tells it
    #[arg(long, value_name = "N", requires = "from")]
    tile_px: Option<u32>,
    /// The block's top left, in tiles from 0,0
    #[arg(long, value_name = "X,Y", requires = "from", value_parser = place)]
    at: Option<(u32, u32)>,
    /// Which block of a whole RPG Maker A2 sheet, from 1 in reading order
    #[arg(long, value_name = "N", requires = "from", conflicts_with_all = ["tile_px", "at"])]
    block: Option<u32>,
    /// The terrain of a file of Tiled's or Godot's: a colour, a set, or Set/Colour [default: the first]
    #[arg(long, value_name = "NAME", requires = "from", conflicts_with_all = ["layout", "tile_px", "at", "block"])]
    terrain: Option<String>,
    /// What the terrain is: walls (the default), floor, or the name of a ground
    #[arg(long = "as", value_name = "WHAT", requires = "from", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    role: Option<String>,
}

fn place(text: &str) -> Result<(u32, u32), &'static str> {
    number_pair(text).ok_or("expected a column and a row such as 0,4")
}

/// `--from` takes every word that follows it, so a folder that was named after its files is the last of them.
fn folder_and_sources<'a>(
    folder: Option<&'a PathBuf>,
    from: &'a [PathBuf],
) -> Result<(&'a PathBuf, &'a [PathBuf]), Failure> {
    match (folder, from) {
        (Some(folder), _) => Ok((folder, from)),
        (None, [sources @ .., folder]) if !sources.is_empty() && !folder.is_file() => {
            Ok((folder, sources))
        }
        (None, _) => Err(usage(
            "name the theme's folder, as in `hedgerow theme new moor --from tiles.tsx`",
        )),
    }
}

impl BlockArgs {
    fn is_given(&self) -> bool {
        let has_number = self.tile_px.or(self.block).is_some() || self.at.is_some();
        has_number || self.layout.is_some() || self.terrain.is_some() || self.role.is_some()
    }

    fn role(&self) -> Role {
        self.role.as_deref().map_or(Role::Walls, Role::named)
    }

    /// Whether the sheet is all RPG Maker blocks, of which `--block` picks one.
    fn means_a2(&self, sheet: &Picture) -> bool {
        let allows_it = self.layout.as_deref().is_none_or(|name| name == "a2")
            && self.tile_px.is_none()
            && self.at.is_none();
        allows_it && (self.block.is_some() || theme::is_a2_sheet(sheet))
    }

    /// The terrain, and what it was taken for. `theme` has the blocks that it is to go with.
    fn find_in(
        &self,
        tileset: TilesetFile,
        theme: &BTreeMap<Role, Block>,
    ) -> Result<(CutTerrain, String), Error> {
        match tileset {
            TilesetFile::Picture(sheet) => self.find_on(sheet),
            TilesetFile::Terrains(sets) => self.find_among(&sets, theme),
        }
    }

    fn find_among(
        &self,
        sets: &TerrainSets,
        theme: &BTreeMap<Role, Block>,
    ) -> Result<(CutTerrain, String), Error> {
        if self.layout.is_some() || self.tile_px.or(self.block).is_some() || self.at.is_some() {
            return Err(Error::new(
                "this file says where its tiles are, so only --terrain and --as apply to it",
            ));
        }
        let terrain = self
            .terrain
            .as_deref()
            .map_or(Ok(0), |name| sets.find(name))?;
        let mut names = sets.names();
        let origin = format!("the terrain {}", quoted(&names.remove(terrain)));
        let mut others = String::new();
        if self.terrain.is_none() && !names.is_empty() {
            let names = listing(names.iter().map(|name| quoted(name)));
            others = format!(" (the first; --terrain also takes {names})");
        }
        match sets.cut(terrain, &self.role(), theme) {
            Ok(cut) => Ok((cut, origin + &others)),
            Err(error) if others.is_empty() => Err(error),
            Err(error) => Err(Error::new(format!(
                "{origin}{others} cannot be taken: {error}"
            ))),
        }
    }

    fn find_on(&self, mut sheet: Picture) -> Result<(CutTerrain, String), Error> {
        if self.terrain.is_some() {
            return Err(Error::new(
                "this is a picture, and --terrain is for a file of Tiled's or Godot's",
            ));
        }
        if self.means_a2(&sheet) {
            sheet = theme::a2_block(&sheet, self.block)?;
        } else if self.block.is_some() {
            return Err(Error::new("--block is only for the layout a2; pass --at"));
        }
        let layout = self.layout.as_deref().and_then(TileLayout::named);
        let placing = Placing::settle(&sheet, layout, self.tile_px, self.at)?;
        let (x, y) = placing.at;
        let origin = format!("{} at {x},{y}", placing.layout.name);
        let block = Block::of_layout(sheet, placing)?;
        Ok((CutTerrain::of_block(&self.role(), block), origin))
    }
}

pub fn run(command: &ThemeCommand) -> CommandResult {
    match command {
        ThemeCommand::New {
            folder,
            from,
            rules,
            block,
            base,
        } => {
            let base = BUILT_IN
                .iter()
                .position(|theme| theme.name == base)
                .unwrap_or(0);
            let (folder, from) = folder_and_sources(folder.as_ref(), from)?;
            match from {
                [map]
                    if theme_from::is_tiled_map(map)
                        && !rules.is_given()
                        && !rules.leaves_out_tiles() =>
                {
                    new_of_map(folder, from, (rules, block), base)
                }
                [first, ..] if theme_from::is_tiled_map(first) => {
                    if block.is_given() {
                        return Err(usage(
                            "--terrain and --as take a terrain of one map, and --layer, --walls and --without are for learning from maps",
                        ));
                    }
                    write_made(&rules.learn(from, base)?, folder)
                }
                [_, _, ..] => Err(usage(
                    "--from takes several files only if they are Tiled maps",
                )),
                [_] if rules.leaves_out_tiles() => {
                    Err(usage("--without is only for learning from Tiled maps"))
                }
                [from] if theme_from::is_ldtk_project(from) => {
                    if block.is_given() {
                        return Err(usage(
                            "an LDtk project says where its tiles are, so only --level, --layer and --walls apply to it",
                        ));
                    }
                    rules.new_of_project(folder, from, base)
                }
                [_] if rules.is_given() => Err(usage(
                    "--level, --layer and --walls are for a project or a map, and this is a tileset",
                )),
                [from] => new_of_tileset(folder, from, block, base),
                [] => new_to_paint_over(
                    folder,
                    &Starter {
                        base,
                        autotile: None,
                    },
                ),
            }
        }
        ThemeCommand::Add {
            folder,
            from,
            block: args,
        } => {
            if args.role.is_none() {
                return Err(usage(
                    "say what the block is with --as: walls, floor, or the name of a ground",
                ));
            }
            let tileset = TilesetFile::open(&Disk, from)?;
            let (mut cut, origin) = args
                .find_in(tileset, &theme::read_blocks(&Disk, folder)?)
                .map_err(|error| error.in_file(from))?;
            cut.notes
                .extend(theme::add_terrains(&Disk, folder, &cut.blocks)?);
            tell(folder, &args.role(), &cut, &origin);
            Ok(())
        }
    }
}

fn new_to_paint_over(folder: &Path, starter: &Starter) -> CommandResult {
    theme::write_starter(&Disk, folder, starter)?;
    say(format_args!(
        "{}: paint over sheet.png; {}",
        folder.display(),
        starter.advice()
    ));
    Ok(())
}

/// A map is learnt from. Its terrains are taken instead if a flag asks for one, or if it has nothing else to teach.
fn new_of_map(
    folder: &Path,
    maps: &[PathBuf],
    (rules, block): (&RuleArgs, &BlockArgs),
    base: usize,
) -> CommandResult {
    let map = &maps[0];
    if block.is_given() {
        return new_of_tileset(folder, map, block, base);
    }
    let learnt = rules.learn(maps, base);
    let Ok(TilesetFile::Terrains(sets)) = TilesetFile::open(&Disk, map) else {
        return write_made(&learnt?, folder);
    };
    match learnt {
        Ok(made) => {
            write_made(&made, folder)?;
            let names = sets.names();
            let names = listing(names.iter().map(|name| quoted(name)));
            say(format_args!(
                "{}: its terrains were not used; --terrain takes {names}",
                map.display()
            ));
            Ok(())
        }
        Err(error) => {
            say(format_args!(
                "warning: nothing was learnt, so a terrain is taken: {error}"
            ));
            new_of_tileset(folder, map, block, base)
        }
    }
}

fn new_of_tileset(folder: &Path, from: &Path, args: &BlockArgs, base: usize) -> CommandResult {
    let tileset = TilesetFile::open(&Disk, from)?;
    let role = args.role();
    // RPG Maker's walls are quarters, as a theme's own are.
    if let TilesetFile::Picture(sheet) = &tileset
        && role == Role::Walls
        && args.terrain.is_none()
        && args.means_a2(sheet)
    {
        let autotile = Some((from, args.block));
        return new_to_paint_over(folder, &Starter { base, autotile });
    }
    let found = args.find_in(tileset, &BTreeMap::new());
    let (cut, origin) = found.map_err(|error| error.in_file(from))?;
    theme::write_theme_of(&Disk, folder, base, &role, cut.block())?;
    tell(folder, &role, &cut, &origin);
    Ok(())
}

fn tell(folder: &Path, role: &Role, cut: &CutTerrain, origin: &str) {
    let notes: String = cut.notes.iter().map(|note| format!("; {note}")).collect();
    let px = cut.block().tile_px;
    say(format_args!(
        "{}: took {origin}, in tiles of {px} pixels, as {role}{notes}",
        folder.display()
    ));
}
