//! The things that a kit defines, by their names.

use hedgerow_core::level::{Definitions, Kit, Level, NameKind, Rename, Text};

/// Something that a kit defines, by its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum KitItem {
    /// An id, or a tag.
    Prefab(Text),
    /// An id, or a tag.
    Pattern(Text),
    Table(Text),
    Ground(Text),
    MarkerType(Text),
    Tileset(Text),
}

impl KitItem {
    pub fn name(&self) -> &Text {
        match self {
            KitItem::Prefab(name)
            | KitItem::Pattern(name)
            | KitItem::Table(name)
            | KitItem::Ground(name)
            | KitItem::MarkerType(name)
            | KitItem::Tileset(name) => name,
        }
    }

    /// Gives an item of the same kind under another name.
    pub fn renamed(&self, name: Text) -> KitItem {
        match self {
            KitItem::Prefab(_) => KitItem::Prefab(name),
            KitItem::Pattern(_) => KitItem::Pattern(name),
            KitItem::Table(_) => KitItem::Table(name),
            KitItem::Ground(_) => KitItem::Ground(name),
            KitItem::MarkerType(_) => KitItem::MarkerType(name),
            KitItem::Tileset(_) => KitItem::Tileset(name),
        }
    }

    pub fn is_defined_by(&self, level: &Level) -> bool {
        self.is_among(&level.definitions)
    }

    pub(super) fn is_among(&self, definitions: &Definitions) -> bool {
        match self {
            KitItem::Prefab(name) => definitions
                .prefabs
                .iter()
                .any(|prefab| prefab.names().any(|own| own == name)),
            KitItem::Pattern(name) => definitions
                .patterns
                .iter()
                .any(|pattern| pattern.names().any(|own| own == name)),
            KitItem::Table(name) => definitions.tables.iter().any(|table| table.name == *name),
            KitItem::Ground(name) => definitions
                .grounds
                .iter()
                .any(|ground| ground.name == *name),
            KitItem::MarkerType(name) => definitions
                .marker_types
                .iter()
                .any(|kind| kind.name == *name),
            KitItem::Tileset(name) => definitions.tilesets.iter().any(|set| set.name == *name),
        }
    }

    /// None for a field, which is only a part of an item.
    pub fn named(of: &NameKind, name: Text) -> Option<Self> {
        match of {
            NameKind::Prefab => Some(KitItem::Prefab(name)),
            NameKind::Pattern => Some(KitItem::Pattern(name)),
            NameKind::Table => Some(KitItem::Table(name)),
            NameKind::Ground => Some(KitItem::Ground(name)),
            NameKind::MarkerType => Some(KitItem::MarkerType(name)),
            NameKind::Tileset => Some(KitItem::Tileset(name)),
            NameKind::Field(_) => None,
        }
    }

    pub fn kind(&self) -> NameKind {
        match self {
            KitItem::Prefab(_) => NameKind::Prefab,
            KitItem::Pattern(_) => NameKind::Pattern,
            KitItem::Table(_) => NameKind::Table,
            KitItem::Ground(_) => NameKind::Ground,
            KitItem::MarkerType(_) => NameKind::MarkerType,
            KitItem::Tileset(_) => NameKind::Tileset,
        }
    }

    pub fn rename_to(&self, now: Text) -> Rename {
        Rename {
            of: self.kind(),
            was: self.name().clone(),
            now,
        }
    }

    pub fn is_in(&self, kit: &Kit) -> bool {
        kit.has(&self.kind(), self.name())
    }

    /// Whether a level, or a kit that it uses, remembers this as a former name.
    pub fn is_former_in(&self, level: &Level) -> bool {
        let (kind, name) = (self.kind(), self.name());
        let mut own = level.renamed.iter();
        level.used.renames().get(&kind, name).is_some()
            || own.any(|rename| rename.of == kind && rename.was == *name)
    }

    /// The first of `name`, `name_2`, `name_3` and so on that a kit lacks.
    pub fn made_free(&self, kit: &Kit) -> Text {
        self.numbered_while(|item| item.is_in(kit))
    }

    /// A numbered name for a new definition, which must mean nothing to any of the levels, not even as a former name.
    pub fn made_new(&self, levels: &[&Level]) -> Text {
        let kits: Vec<Kit> = levels.iter().map(|level| Kit::of(level)).collect();
        self.numbered_while(|item| {
            kits.iter().any(|kit| item.is_in(kit))
                || levels.iter().any(|level| item.is_former_in(level))
        })
    }

    fn numbered_while(&self, is_taken: impl Fn(&KitItem) -> bool) -> Text {
        let mut item = self.clone();
        let mut number = 1;
        while is_taken(&item) {
            number += 1;
            item = self.renamed(format!("{}_{number}", self.name()).into());
        }
        item.name().clone()
    }
}
