//! What an LDtk project declares before its levels: settings, layers, entities and their fields.

use serde_json::{Value, json};

use super::entities::Owners;
use super::fields::ItemType;
use super::owner::{Field, Owner, Source};
use super::{nulls, tilesets};
use crate::write::names::{UniqueNames, identifier};
use hedgerow_art::export::CELLS_LAYER;
use hedgerow_art::export::engine::{EngineMap, MapObjects, MarkerSlot, ObjectLayer, TileLayer};
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::LayerStyle;

const VERSION: &str = "1.5.3";
pub const BACKDROP: &str = "#40465B";
pub const LEVEL_UID: usize = 0;
const TILESET_UID: usize = 1;
const MARKERS_UID: usize = 2;

#[derive(Clone, Copy)]
pub enum Content {
    /// A layer of entities holds the place of its group.
    Entities(usize),
    Cells,
    Tiles(TileLayer),
}

pub struct Layer {
    pub uid: usize,
    pub identifier: String,
    pub content: Content,
    /// The name that an artist gave a layer of objects.
    pub own_name: Option<String>,
    pub grid_px: i32,
    /// In its own squares.
    pub size: Size,
    pub offset: Cell,
    pub opacity: f64,
    pub is_visible: bool,
    pub style: LayerStyle,
    /// The uid and the picture of its tileset.
    pub tileset: Option<(usize, String)>,
}

/// The top one first.
pub fn layers(map: EngineMap, owners: &Owners, objects: &MapObjects) -> Vec<Layer> {
    let mut contents = Vec::new();
    let mut names = UniqueNames::default();
    for layer in map.tile_layers() {
        names.take(&map.name_of(layer));
    }
    for (place, group) in objects.groups.iter().enumerate() {
        contents.push((
            names.take(&identifier(&group.name, "Objects")),
            Content::Entities(place),
        ));
    }
    contents.reverse();
    contents.push((CELLS_LAYER.to_owned(), Content::Cells));
    let first_of_tiles = contents.len();
    let (under, over) = map.under_and_over();
    let drawn = under.iter().chain(&over).filter(|layer| layer.is_drawn());
    contents.extend(drawn.map(|&layer| (map.name_of(layer), Content::Tiles(layer))));

    let mut layers = Vec::new();
    for ((identifier, content), uid) in contents.into_iter().zip(owners.next_uid()..) {
        let mut layer = Layer {
            uid,
            identifier,
            content,
            own_name: match content {
                Content::Entities(place) => objects.groups[place].own_name.map(str::to_owned),
                Content::Cells | Content::Tiles(_) => None,
            },
            grid_px: map.cell_px(),
            size: map.layout().size(),
            offset: Cell::default(),
            // The loaders for Bevy and Godot draw an IntGrid even if it is hidden.
            opacity: if matches!(content, Content::Cells) {
                0.0
            } else {
                1.0
            },
            is_visible: false,
            style: LayerStyle::default(),
            tileset: None,
        };
        if let Content::Entities(place) = content {
            let group = &objects.groups[place];
            layer.opacity = group.opacity();
            layer.is_visible = group.of != ObjectLayer::Rooms && !group.is_hidden_by_artist();
            layer.style = group.notes().style().cloned().unwrap_or_default();
        }
        if let Content::Tiles(tiles) = content {
            layer.is_visible = map.is_visible(tiles);
            layer.style = map.notes_of(tiles).style().cloned().unwrap_or_default();
            layer.grid_px = map.sheet().tile_px;
            layer.size = map.size();
            layer.offset = map.offset_of(tiles);
            layer.opacity = map.opacity_of(tiles);
            layer.tileset = Some(tileset_of(map, tiles));
        }
        layers.push(layer);
    }
    layers[first_of_tiles..].reverse();
    layers[..first_of_tiles + over.len()].rotate_right(over.len());
    layers
}

fn tileset_of(map: EngineMap, layer: TileLayer) -> (usize, String) {
    let of_user = map.user_layer(layer).and_then(|own| {
        let place = own.tileset?;
        let sheet = map.user?.tilesets[place].tileset.sheet.as_ref()?;
        Some((tilesets::uid_of(place), sheet.picture.to_string()))
    });
    of_user.unwrap_or_else(|| (TILESET_UID, map.sheet().file.clone()))
}

impl Layer {
    pub fn kind(&self) -> &'static str {
        match self.content {
            Content::Entities(_) => "Entities",
            Content::Cells => "IntGrid",
            Content::Tiles(_) => "Tiles",
        }
    }

    pub fn tileset(&self) -> Option<usize> {
        self.tileset.as_ref().map(|(uid, _)| *uid)
    }

    fn definition(&self) -> Value {
        let value = |value: u8, identifier: &str, color: &str| {
            json!({
                "value": value, "identifier": identifier, "color": color, "tile": null, "groupUid": 0,
            })
        };
        let values = match self.content {
            Content::Cells => vec![value(1, "wall", "#C83C3C"), value(2, "tunnel", "#E6AA3C")],
            _ => Vec::new(),
        };
        // LDtk counts how far a layer lags behind the camera.
        let lag = |factor: f64| number((1e4 * (1.0 - factor)).round() / 1e4);
        let style = &self.style;
        json!({
            "__type": self.kind(), "type": self.kind(), "identifier": self.identifier, "uid": self.uid,
            "doc": self.own_name, "gridSize": self.grid_px, "tilesetDefUid": self.tileset(), "intGridValues": values,
            "intGridValuesGroups": [], "autoRuleGroups": [], "requiredTags": [], "excludedTags": [], "uiFilterTags": [],
            "displayOpacity": self.opacity, "inactiveOpacity": 1, "guideGridWid": 0, "guideGridHei": 0, "pxOffsetX": self.offset.x,
            "pxOffsetY": self.offset.y, "parallaxFactorX": lag(style.parallax.0), "parallaxFactorY": lag(style.parallax.1),
            "parallaxScaling": style.parallax_scales || !style.has_parallax(),
            "tilePivotX": 0, "tilePivotY": 0, "hideInList": false, "hideFieldsWhenInactive": true,
            "canSelectWhenInactive": true, "renderInWorldView": true, "useAsyncRender": false,
        })
    }
}

/// A whole number is written without a point, as LDtk writes it.
pub fn number(number: f64) -> Value {
    if number.fract() == 0.0 {
        json!(number as i64)
    } else {
        json!(number)
    }
}

fn field_definitions(owner: &Owner, owners: &Owners) -> Vec<Value> {
    let definition = |(field, uid): (&Field, usize)| {
        let (kind, display) = match field.kind.item {
            ItemType::Point if field.kind.is_array => ("F_Point".to_owned(), "PointPath"),
            ItemType::Point => ("F_Point".to_owned(), "PointStar"),
            ItemType::Entity => ("F_EntityRef".to_owned(), "RefLinkBetweenCenters"),
            ItemType::Enum(name) => (format!("F_Enum({})", owners.enum_uid(name)), "Hidden"),
            ItemType::File => ("F_Path".to_owned(), "Hidden"),
            ItemType::Json => ("F_Text".to_owned(), "Hidden"),
            ItemType::Bool
            | ItemType::Int
            | ItemType::Float
            | ItemType::Text
            | ItemType::Colour => (format!("F_{}", field.kind.item.one().name()), "Hidden"),
        };
        let own_name = match field.source {
            Source::Own(name) => Some(name),
            Source::Ours(_) => None,
        };
        let is_always_there = matches!(field.kind.item, ItemType::Bool | ItemType::Colour)
            || own_name.is_none() && (field.kind.is_array || field.kind.item == ItemType::Int);
        json!({
            "identifier": field.identifier, "doc": own_name, "uid": uid, "__type": field.kind.name(), "type": kind,
            "isArray": field.kind.is_array, "canBeNull": !is_always_there, "editorDisplayMode": display,
            "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow",
            "editorAlwaysShow": false, "editorShowInWorld": true, "editorCutLongValues": true,
            "useForSmartColor": false, "exportToToc": false, "searchable": false, "symmetricalRef": false,
            "autoChainRef": true, "allowOutOfLevelRef": true, "allowedRefs": "Any", "allowedRefTags": [],
        })
    };
    let fields = owner.fields.iter().zip(owner.uid + 1..);
    fields
        .map(|field| nulls::with(nulls::FIELD, definition(field)))
        .collect()
}

/// A part of the markers' picture, or the user's own tile.
pub fn tile_rect(slot: MarkerSlot) -> Value {
    let (uid, region) = match slot.figure {
        Some(figure) => (tilesets::uid_of(figure.set), figure.region),
        None => (MARKERS_UID, slot.region),
    };
    rect_of(uid, region)
}

pub fn rect_of(uid: usize, region: Area) -> Value {
    json!({
        "tilesetUid": uid, "x": region.left, "y": region.top, "w": region.width(), "h": region.height(),
    })
}

pub fn entity_definition(owner: &Owner, owners: &Owners, cell_px: i32) -> Value {
    let size = owner.size.unwrap_or(Size::new(1, 1));
    let is_resizable = owner.size.is_none() || size.width != size.height;
    let mut definition = json!({
        "identifier": owner.identifier, "doc": owner.class, "uid": owner.uid, "color": owner.color, "width": size.width * cell_px,
        "height": size.height * cell_px, "fieldDefs": field_definitions(owner, owners), "resizableX": is_resizable,
        "resizableY": is_resizable, "showName": owner.size.is_some(),
        "pivotX": number(owner.pivot.x), "pivotY": number(owner.pivot.y), "tags": owner.tags, "nineSliceBorders": [], "renderMode": "Rectangle",
        "tileRenderMode": "FitInside", "tileOpacity": 1, "fillOpacity": 0.4, "lineOpacity": 1, "hollow": false,
        "keepAspectRatio": false, "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne",
        "allowOutOfBounds": false, "exportToToc": false,
    });
    if let Some(slot) = owner.picture {
        definition["renderMode"] = json!("Tile");
        definition["fillOpacity"] = json!(0);
        definition["tileRect"] = tile_rect(slot);
        definition["tilesetId"] = definition["tileRect"]["tilesetUid"].clone();
    }
    nulls::with(nulls::ENTITY, definition)
}

fn tileset(identifier: &str, uid: usize, file: &str, size: Size, px: i32) -> Value {
    json!({
        "identifier": identifier, "uid": uid, "relPath": file, "__cWid": size.width / px, "__cHei": size.height / px,
        "pxWid": size.width, "pxHei": size.height, "tileGridSize": px, "spacing": 0, "padding": 0, "tags": [],
        "enumTags": [], "customData": [], "savedSelections": [],
    })
}

/// All of the definitions but those of the entities.
pub fn definitions(map: EngineMap, owners: &Owners, layers: &[Layer]) -> Value {
    let sheet = map.sheet();
    let markers = map.marker_sheet;
    let mut tilesets = [
        tileset(
            "Hedgerow",
            TILESET_UID,
            &sheet.file,
            sheet.picture_size(),
            sheet.tile_px,
        ),
        tileset(
            "Markers",
            MARKERS_UID,
            &markers.file,
            markers.size,
            map.cell_px(),
        ),
    ];
    tilesets[0]["customData"] = tilesets::animations(sheet);
    let layers: Vec<Value> = layers
        .iter()
        .map(|layer| nulls::with(nulls::LAYER, layer.definition()))
        .collect();
    let mut names = UniqueNames::default();
    for ours in ["Hedgerow", "Markers"] {
        names.take(ours);
    }
    let (of_user, mut enums) = tilesets::definitions(map, names);
    for (name, values) in &owners.enums {
        let values: Vec<_> = values
            .iter()
            .map(|id| json!({"id": id, "tileRect": null, "color": 0}))
            .collect();
        let definition =
            json!({"identifier": name, "uid": owners.enum_uid(name), "values": values, "tags": []});
        enums.push(nulls::with(nulls::ENUM, definition));
    }
    let ours = tilesets
        .into_iter()
        .map(|it| nulls::with(nulls::TILESET, it));
    let tilesets: Vec<Value> = ours.chain(of_user).collect();
    json!({
        "layers": layers, "tilesets": tilesets, "enums": enums, "externalEnums": [],
        "levelFields": field_definitions(owners.level(), owners),
    })
}

/// All of the project but its definitions and its levels.
pub fn project(px: i32, next_uid: usize, [iid, world_iid]: [String; 2]) -> Value {
    let size = 16 * px;
    let header = json!({
        "fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": VERSION, "doc": "https://ldtk.io/json",
        "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "url": "https://ldtk.io",
    });
    json!({
        "__header__": header, "iid": iid, "dummyWorldIid": world_iid, "jsonVersion": VERSION, "appBuildId": 473_702,
        "nextUid": next_uid, "identifierStyle": "Free", "worldLayout": "Free",
        "worldGridWidth": size, "worldGridHeight": size, "defaultLevelWidth": size, "defaultLevelHeight": size,
        "defaultGridSize": px, "defaultEntityWidth": px, "defaultEntityHeight": px, "defaultPivotX": 0,
        "defaultPivotY": 0, "bgColor": BACKDROP, "defaultLevelBgColor": BACKDROP, "minifyJson": true,
        "externalLevels": false, "exportTiled": false, "simplifiedExport": false, "imageExportMode": "None",
        "exportLevelBg": true, "backupOnSave": false, "backupLimit": 10, "levelNamePattern": "Level_%idx",
        "customCommands": [], "flags": ["UseMultilinesType"], "toc": [], "worlds": [],
    })
}
