//! What an LDtk project declares before its levels: settings, layers, entities and their fields.

use serde_json::{Value, json};

use super::fields::{FieldInstance, FieldValue};
use crate::formats::write::tileset::{LAYERS, Tileset};
use crate::formats::write::{CELLS_LAYER, SIGNATURE};

const VERSION: &str = "1.5.3";
pub const BACKDROP: &str = "#40465B";
pub const LEVEL_UID: usize = 0;
pub const TILESET_UID: usize = 1;
const NEXT_UID: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Entities,
    Cells,
    /// One of [`LAYERS`].
    Tiles(usize),
}

impl Layer {
    /// The top one first.
    const ALL: [Layer; 5] = [
        Layer::Entities,
        Layer::Cells,
        Layer::Tiles(2),
        Layer::Tiles(1),
        Layer::Tiles(0),
    ];

    /// Its uid, identifier and type.
    pub fn facts(self) -> (usize, &'static str, &'static str) {
        match self {
            Layer::Entities => (2, "Entities", "Entities"),
            Layer::Cells => (3, CELLS_LAYER, "IntGrid"),
            Layer::Tiles(layer) => (4 + layer, LAYERS[layer], "Tiles"),
        }
    }

    pub fn tileset(self) -> Option<usize> {
        matches!(self, Layer::Tiles(_)).then_some(TILESET_UID)
    }

    /// How many of its squares go along the side of a cell.
    pub fn per_cell(self) -> u32 {
        if self.tileset().is_some() { 2 } else { 1 }
    }

    fn definition(self, cell_px: u32) -> Value {
        let (uid, identifier, kind) = self.facts();
        let value = |value: u8, identifier: &str, color: &str| json!({"value": value, "identifier": identifier, "color": color, "tile": null, "groupUid": 0});
        let values = [value(1, "wall", "#C83C3C"), value(2, "tunnel", "#E6AA3C")];
        json!({
            "__type": kind, "type": kind, "identifier": identifier, "uid": uid, "gridSize": cell_px / self.per_cell(),
            "tilesetDefUid": self.tileset(), "intGridValues": if self == Layer::Cells { &values[..] } else { &[] },
            "intGridValuesGroups": [], "autoRuleGroups": [], "requiredTags": [], "excludedTags": [], "uiFilterTags": [],
            "displayOpacity": 1, "inactiveOpacity": 1, "guideGridWid": 0, "guideGridHei": 0, "pxOffsetX": 0,
            "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "tilePivotX": 0,
            "tilePivotY": 0, "hideInList": false, "hideFieldsWhenInactive": true, "canSelectWhenInactive": true,
            "renderInWorldView": true, "useAsyncRender": false,
        })
    }
}

/// A field's identifier and type.
type Field = (&'static str, &'static str);

/// What has fields: a kind of entity, or the level. The uids of its fields follow its own.
pub struct Owner {
    pub uid: usize,
    pub identifier: &'static str,
    pub color: &'static str,
    fields: &'static [Field],
}

const STRINGS: &str = "Array<String>";
const MARKER_FIELDS: &[Field] = &[
    ("name", "String"),
    ("prop_names", STRINGS),
    ("prop_values", STRINGS),
];
const DOOR_FIELDS: &[Field] = &[
    ("kind", "String"),
    ("key", "String"),
    ("open", "Bool"),
    ("room_a", "String"),
    ("room_b", "String"),
];
/// LDtk's `Int` has 32 bits and a sign, so it cannot hold every seed.
const LEVEL_FIELDS: &[Field] = &[
    (SIGNATURE, "Int"),
    ("name", "String"),
    ("seed", "String"),
    ("decor_seed", "String"),
];

pub const LEVEL: Owner = Owner {
    uid: 10,
    identifier: "Level",
    color: "#ADADB5",
    fields: LEVEL_FIELDS,
};
pub const DOOR: Owner = Owner {
    uid: 20,
    identifier: "Door",
    color: "#B86F50",
    fields: DOOR_FIELDS,
};
pub const PARTITION: Owner = Owner {
    uid: 30,
    identifier: "Partition",
    color: "#8B9BB4",
    fields: &[],
};
pub const START: Owner = Owner {
    uid: 40,
    identifier: "Start",
    color: "#63C74D",
    fields: MARKER_FIELDS,
};
pub const EXIT: Owner = Owner {
    uid: 50,
    identifier: "Exit",
    color: "#0099DB",
    fields: MARKER_FIELDS,
};
pub const KEY: Owner = Owner {
    uid: 60,
    identifier: "Key",
    color: "#FEE761",
    fields: MARKER_FIELDS,
};
pub const RAT: Owner = Owner {
    uid: 70,
    identifier: "Rat",
    color: "#E43B44",
    fields: MARKER_FIELDS,
};
pub const CUSTOM: Owner = Owner {
    uid: 80,
    identifier: "Custom",
    color: "#B55088",
    fields: MARKER_FIELDS,
};

/// The type of one value of a field.
fn item_type(kind: &str) -> &str {
    if kind == STRINGS { "String" } else { kind }
}

impl Owner {
    fn fields(&self) -> impl Iterator<Item = (Field, usize)> {
        self.fields.iter().copied().zip(self.uid + 1..)
    }

    /// Takes a value for each field, in order.
    pub fn field_instances<'a>(
        &self,
        values: impl IntoIterator<Item = FieldValue<'a>>,
    ) -> Vec<FieldInstance<'a>> {
        let instance = |(((identifier, kind), uid), value)| FieldInstance {
            identifier,
            kind,
            uid,
            value,
        };
        self.fields().zip(values).map(instance).collect()
    }

    fn field_definitions(&self) -> Vec<Value> {
        let definition = |((identifier, kind), uid): (Field, usize)| {
            json!({
                "identifier": identifier, "uid": uid, "__type": kind, "type": format!("F_{}", item_type(kind)),
                "isArray": kind == STRINGS, "canBeNull": kind == "String", "editorDisplayMode": "Hidden",
                "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow",
                "editorAlwaysShow": false, "editorShowInWorld": true, "editorCutLongValues": true,
                "useForSmartColor": false, "exportToToc": false, "searchable": false, "symmetricalRef": false,
                "autoChainRef": true, "allowOutOfLevelRef": true, "allowedRefs": "OnlySame", "allowedRefTags": [],
            })
        };
        self.fields().map(definition).collect()
    }

    fn definition(&self, cell_px: u32) -> Value {
        let is_line = [DOOR.uid, PARTITION.uid].contains(&self.uid);
        json!({
            "identifier": self.identifier, "uid": self.uid, "color": self.color, "width": cell_px, "height": cell_px,
            "fieldDefs": self.field_definitions(), "resizableX": is_line, "resizableY": is_line, "showName": !is_line,
            "pivotX": 0, "pivotY": 0, "tags": [], "nineSliceBorders": [], "renderMode": "Rectangle",
            "tileRenderMode": "FitInside", "tileOpacity": 1, "fillOpacity": 0.4, "lineOpacity": 1, "hollow": false,
            "keepAspectRatio": false, "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne",
            "allowOutOfBounds": false, "exportToToc": false,
        })
    }
}

fn definitions(tileset: &Tileset, image: &str) -> Value {
    let [columns, rows] = tileset.grid();
    let px = tileset.px;
    let tileset = json!({
        "identifier": "Hedgerow", "uid": TILESET_UID, "relPath": image, "__cWid": columns, "__cHei": rows,
        "pxWid": columns * px, "pxHei": rows * px, "tileGridSize": px, "spacing": 0, "padding": 0, "tags": [],
        "enumTags": [], "customData": [], "savedSelections": [],
    });
    let entities =
        [DOOR, PARTITION, START, EXIT, KEY, RAT, CUSTOM].map(|entity| entity.definition(2 * px));
    json!({
        "layers": Layer::ALL.map(|layer| layer.definition(2 * px)), "entities": entities, "tilesets": [tileset],
        "enums": [], "externalEnums": [], "levelFields": LEVEL.field_definitions(),
    })
}

/// All of the project but its levels.
pub fn project(tileset: &Tileset, image: &str, [iid, world_iid]: [String; 2]) -> Value {
    let px = 2 * tileset.px;
    let size = 16 * px;
    let header = json!({
        "fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": VERSION, "doc": "https://ldtk.io/json",
        "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "url": "https://ldtk.io",
    });
    json!({
        "__header__": header, "iid": iid, "dummyWorldIid": world_iid, "jsonVersion": VERSION, "appBuildId": 473_702,
        "defs": definitions(tileset, image), "nextUid": NEXT_UID, "identifierStyle": "Free", "worldLayout": "Free",
        "worldGridWidth": size, "worldGridHeight": size, "defaultLevelWidth": size, "defaultLevelHeight": size,
        "defaultGridSize": px, "defaultEntityWidth": px, "defaultEntityHeight": px, "defaultPivotX": 0,
        "defaultPivotY": 0, "bgColor": BACKDROP, "defaultLevelBgColor": BACKDROP, "minifyJson": true,
        "externalLevels": false, "exportTiled": false, "simplifiedExport": false, "imageExportMode": "None",
        "exportLevelBg": true, "backupOnSave": false, "backupLimit": 10, "levelNamePattern": "Level_%idx",
        "customCommands": [], "flags": [], "toc": [], "worlds": [],
    })
}
