//! The properties that tell a game of a map's tiles.

use super::user::DoorTile;
use super::value::Value;
use super::{EngineMap, TileLayer};
use hedgerow_core::layout::Door;

/// What a door says of the tiles that it changes.
pub const DOOR_TILE_FACTS: [&str; 5] = ["tile_layer", "tile_x", "tile_y", "shut_tile", "open_tile"];

impl<'a> EngineMap<'a> {
    /// What is said of a layer.
    pub(super) fn facts_of(self, layer: TileLayer) -> Vec<(&'static str, Value<'a>)> {
        let part_of = self
            .user_layer(layer)
            .and_then(|own| own.part_of.as_deref());
        let mut facts = Vec::from_iter(part_of.map(|name| ("part_of", Value::text(name))));
        facts.extend(self.is_over(layer).then_some(("over", Value::Bool(true))));
        facts
    }

    /// Five lists with an item for each place whose tile a door changes, if it changes any.
    pub(super) fn door_tiles(self, door: &Door) -> Vec<(&'static str, Value<'a>)> {
        let tiles = self.user.map_or(Vec::new(), |user| user.door_tiles(door));
        if tiles.is_empty() {
            return Vec::new();
        }
        let list = |item: &dyn Fn(&DoorTile) -> String| {
            Value::List(tiles.iter().map(|tile| item(tile).into()).collect())
        };
        let lists = [
            list(&|tile| tile.layer.to_owned()),
            list(&|tile| tile.place.x.to_string()),
            list(&|tile| tile.place.y.to_string()),
            list(&|tile| (self.spell_tile)(tile.shut)),
            list(&|tile| (self.spell_tile)(tile.open)),
        ];
        DOOR_TILE_FACTS.into_iter().zip(lists).collect()
    }

    pub(super) fn player_tile(self) -> Option<(&'static str, Value<'a>)> {
        let tile = self.user?.player()?;
        Some(("player_tile", Value::text((self.spell_tile)(tile.number))))
    }
}
