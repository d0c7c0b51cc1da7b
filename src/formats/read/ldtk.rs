//! LDtk projects and single levels, from version 0.5 on.

use super::json::{Json, Object};
use super::legend::{Legend, unless_empty};
use super::source::{Reading, Source, is_named_like_walls};
use crate::formats::write::{CELLS_LAYER, SIGNATURE};
use crate::formats::{Flag, Refusal};
use crate::grid::{Cell, Size};
use crate::level::{Paint, PaintMap};
use crate::store::{self, Error, Outline, quoted};

/// The most levels in a project, and the most IntGrid layers in a level.
const MOST_LISTED: usize = 100_000;

/// Things to choose from.
#[derive(Default)]
struct Listed<'a> {
    names: Vec<String>,
    objects: Vec<Json<'a>>,
}

impl<'a> Listed<'a> {
    fn add(&mut self, name: String, object: Json<'a>) -> Result<(), Error> {
        if self.names.len() == MOST_LISTED {
            return Err(object.error("this list is longer than the limit of 100,000 items"));
        }
        self.names.push(name);
        self.objects.push(object);
        Ok(())
    }
}

pub fn read(source: Source, json: Json) -> Result<Reading, Refusal> {
    let levels = levels(&json.object()?)?;
    let (index, name) = source.choose((Flag::Level, "level"), &levels.names, |_| false)?;
    let level = levels.objects[index].object()?;
    let (None, Some(external)) = (level.get("layerInstances"), level.get("externalRelPath")) else {
        return read_level(source, &level, &name, levels.names.len() > 1);
    };
    let path = store::folder_of(source.path).join(external.string()?.replace('\\', "/"));
    let read_external = || {
        let text = store::decode_text(store::read_plain_file(&path)?)?;
        Outline::of(&text)?;
        read_level(
            source,
            &Json::parse(&text)?.object()?,
            &name,
            levels.names.len() > 1,
        )
    };
    read_external().map_err(|refusal| Refusal {
        error: refusal.error.in_file(&path),
        ..refusal
    })
}

/// Those of all worlds, as `World/Level`. An `.ldtkl` file is one level.
fn levels<'a>(root: &Object<'a>) -> Result<Listed<'a>, Error> {
    let mut listed = Listed::default();
    if root.get("layerInstances").is_some() {
        listed.add(root.string("identifier")?, root.json)?;
    }
    let mut add_all = |world: &Object<'a>, prefix: &str| {
        world.objects("levels")?.try_for_each(|level| {
            let level = level?;
            listed.add(
                format!("{prefix}{}", level.string("identifier")?),
                level.json,
            )
        })
    };
    add_all(root, "")?;
    for world in root.objects("worlds")? {
        let world = world?;
        add_all(&world, &format!("{:.200}/", world.string("identifier")?))?;
    }
    Ok(listed)
}

fn field<'a>(level: &Object<'a>, name: &str) -> Result<Option<Json<'a>>, Error> {
    for field in level.objects("fieldInstances")? {
        let field = field?;
        if field.string("__identifier")? == name {
            return Ok(field.get("__value"));
        }
    }
    Ok(None)
}

fn read_level(
    source: Source,
    level: &Object,
    name: &str,
    is_one_of_many: bool,
) -> Result<Reading, Refusal> {
    let mut layers = Listed::default();
    for layer in level.need("layerInstances")?.items()? {
        let layer = layer.object()?;
        if layer.string("__type")? == "IntGrid" {
            layers.add(layer.string("__identifier")?, layer.json)?;
        }
    }
    let is_signed = field(level, SIGNATURE)?.is_some();
    let is_likely = |name: &str| {
        if is_signed {
            name == CELLS_LAYER
        } else {
            is_named_like_walls(name)
        }
    };
    let (index, layer) = source.choose((Flag::Layer, "IntGrid layer"), &layers.names, is_likely)?;
    let (legend, is_ours) = (
        Legend::of_numbers(source.choices)?,
        is_signed && layer == CELLS_LAYER,
    );
    let paint = cells(&layers.objects[index].object()?, |value| {
        legend.paint(value, unless_empty(value, is_ours))
    })?;
    let walls = legend.phrase(if is_ours { "1" } else { "any value" });
    let mut reading = source.reading(
        paint,
        format!(
            "LDtk level {}, layer {}, {walls}",
            quoted(name),
            quoted(&layer)
        ),
    );
    match field(level, "name")? {
        Some(own_name) if is_signed => reading.level.name = own_name.string()?.into(),
        _ if is_one_of_many => reading.level.name = name.into(),
        _ => {}
    }
    Ok(reading)
}

fn cells(layer: &Object, paint_of: impl Fn(i64) -> Paint) -> Result<PaintMap, Error> {
    let size = Size::checked(layer.integer("__cWid")?, layer.integer("__cHei")?);
    let size = size.map_err(|cause| layer.json.error(cause))?;
    let mut paint = PaintMap::filled(size, paint_of(0));
    // Before version 0.8 only the set cells are listed, and their values count from 0.
    if layer.get("intGridCsv").is_none() && layer.get("intGrid").is_some() {
        for set in layer.objects("intGrid")? {
            let set = set?;
            let place = Some(set.integer("coordId")?)
                .filter(|place| (0..size.cells() as i64).contains(place));
            let place = place
                .ok_or_else(|| set.json.error(format!("this cell is off the {size} layer")))?
                as i32;
            paint.set(
                Cell::new(place % size.width, place / size.width),
                paint_of(set.integer("v")?.saturating_add(1)),
            );
        }
        return Ok(paint);
    }
    let list = layer.need("intGridCsv")?;
    let miscounted = || match list.items().map(Iterator::count) {
        Ok(count) => list.error(format!(
            "intGridCsv has {count} values, but the layer is {size}"
        )),
        Err(error) => error,
    };
    let mut values = list.items()?;
    for y in 0..size.height {
        for cell in paint.row_mut(y) {
            *cell = paint_of(values.next().ok_or_else(miscounted)?.integer()?);
        }
    }
    if values.next().is_some() {
        Err(miscounted())
    } else {
        Ok(paint)
    }
}
