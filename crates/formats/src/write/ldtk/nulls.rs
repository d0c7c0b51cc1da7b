//! The keys that LDtk itself writes though it has nothing to say there. Its schema lets them be left out, but loaders
//! read them without asking.

use serde_json::Value;

pub const PROJECT: &[&str] = &["pngFilePattern", "backupRelPath", "tutorialDesc"];
pub const LEVEL: &[&str] = &["bgColor", "bgRelPath", "bgPos", "__bgPos"];
pub const LAYER: &[&str] = &[
    "doc",
    "uiColor",
    "autoTilesKilledByOtherLayerUid",
    "autoSourceLayerDefUid",
    "biomeFieldUid",
];
pub const LAYER_INSTANCE: &[&str] = &["overrideTilesetUid"];
pub const TILESET: &[&str] = &["embedAtlas", "tagsSourceEnumUid", "cachedPixelData"];
pub const ENUM: &[&str] = &["iconTilesetUid", "externalRelPath", "externalFileChecksum"];
pub const ENTITY: &[&str] = &[
    "doc",
    "minWidth",
    "maxWidth",
    "minHeight",
    "maxHeight",
    "tilesetId",
    "tileRect",
    "uiTileRect",
];
pub const FIELD: &[&str] = &[
    "doc",
    "arrayMinLength",
    "arrayMaxLength",
    "editorDisplayColor",
    "editorTextSuffix",
    "editorTextPrefix",
    "min",
    "max",
    "regex",
    "acceptFileTypes",
    "defaultOverride",
    "textLanguageMode",
    "allowedRefsEntityUid",
    "tilesetUid",
];

/// An object with null for those of the keys that it lacks.
pub fn with(keys: &[&str], mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        for &key in keys {
            fields.entry(key).or_insert(Value::Null);
        }
    }
    object
}
