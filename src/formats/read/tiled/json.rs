//! Tiled's JSON maps.

use super::{Block, Data, Layer, Map, group_prefix};
use crate::formats::read::json::{Json, Object};
use crate::store::Error;

pub fn parse(json: Json<'_>) -> Result<Map<'_>, Error> {
    let root = json.object()?;
    let infinite = root.get("infinite").map_or(Ok(0), Json::integer)? != 0;
    let orientation = root.get("orientation").map(Json::string).transpose()?;
    let mut map = Map {
        orientation,
        infinite,
        size: pair(&root, ["width", "height"], [0, 0])?,
        ..Map::default()
    };
    // Before Tiled 1.2 the properties were an object, and no export of ours is that old.
    if root.get("properties").is_some_and(Json::is_list) {
        for property in root.objects("properties")? {
            let property = property?;
            map.set_property(&property.string("name")?, property.string("value").ok());
        }
    }
    add_layers(&mut map, &root, "")?;
    Ok(map)
}

fn pair(object: &Object, keys: [&str; 2], otherwise: [i64; 2]) -> Result<[i64; 2], Error> {
    let [a, b] = [0, 1].map(|axis| {
        object
            .get(keys[axis])
            .map_or(Ok(otherwise[axis]), Json::integer)
    });
    Ok([a?, b?])
}

fn add_layers<'a>(map: &mut Map<'a>, group: &Object<'a>, prefix: &str) -> Result<(), Error> {
    for layer in group.objects("layers")? {
        let layer = layer?;
        let name = layer.string("name")?;
        match &*layer.string("type")? {
            "group" => add_layers(map, &layer, &group_prefix(prefix, &name))?,
            "tilelayer" | "" => add_layer(map, &layer, format!("{prefix}{name}"))?,
            _ => {}
        }
    }
    Ok(())
}

fn add_layer<'a>(map: &mut Map<'a>, layer: &Object<'a>, name: String) -> Result<(), Error> {
    let (encoding, compression) = (layer.string("encoding")?, layer.string("compression")?);
    let added = map.add(Layer {
        name,
        place: layer.json.text,
        encoding,
        compression,
        blocks: Vec::new(),
    });
    added.map_err(|cause| layer.json.error(cause))?;
    let mut add_block = |owner: &Object<'a>| {
        let data = owner.need("data")?;
        let block = Block {
            place: data.text,
            origin: pair(owner, ["x", "y"], [0, 0])?,
            size: pair(owner, ["width", "height"], map.size)?,
            data: match data
                .text
                .strip_prefix('[')
                .and_then(|list| list.strip_suffix(']'))
            {
                Some(list) => Data::List(list),
                None => Data::Text(data.string()?.into()),
            },
        };
        map.add_block(block).map_err(|cause| data.error(cause))
    };
    if layer.get("data").is_some() {
        return add_block(layer);
    }
    layer
        .objects("chunks")?
        .try_for_each(|chunk| add_block(&chunk?))
}
