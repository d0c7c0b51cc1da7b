//! The commands that make, find and use prefabs, grounds and marker types.

use std::path::Path;

use super::Editor;
use hedgerow_core::level::{Ground, Kit, Level, MarkerType, Table, Text};
use hedgerow_core::store::{self, quoted};
use hedgerow_document::document::edits::kit::{self, Definition, KitItem};
use hedgerow_document::document::edits::make_prefab::Extraction;
use hedgerow_document::document::edits::tables;
use hedgerow_document::document::{Picked, Region, prefab_draft};

impl Editor {
    pub(super) fn show_kit(&mut self) {
        self.preferences.drawer = true;
        self.views_mut().show_editing();
        self.panels_mut().show_kit();
    }

    fn pick_in_kit(&mut self, item: KitItem) {
        self.tools_mut().picked = Picked::Kit(item);
        self.panels_mut().show_picked();
        self.show_kit();
    }

    /// Adds an item under a name like this one that is free, and returns the name.
    fn add_to_kit(
        &mut self,
        label: &'static str,
        like: KitItem,
        add: fn(&mut Level, Text),
    ) -> Text {
        let owner = self.workspace.owner_mut();
        let name = like.made_new(&[owner.level()]);
        owner.edit(label, |level| add(level, name.clone()));
        name
    }

    pub(super) fn new_prefab(&mut self) {
        let id = self.add_to_kit("New prefab", KitItem::Prefab("room".into()), |level, id| {
            kit::put_prefab(level, prefab_draft::starter(id));
        });
        self.open_prefab(&id);
        self.panels_mut().ask_for_name();
    }

    pub(super) fn new_ground(&mut self) {
        let like = KitItem::Ground("ground".into());
        let name = self.add_to_kit("New ground", like, |level, name| {
            kit::put_ground(level, Ground::new(name))
        });
        self.pick_in_kit(KitItem::Ground(name));
        self.panels_mut().ask_for_name();
    }

    pub(super) fn new_marker_type(&mut self) {
        let name = self.add_to_kit(
            "New marker type",
            KitItem::MarkerType("thing".into()),
            |level, name| {
                kit::put_marker_type(level, MarkerType::new(name));
            },
        );
        self.pick_in_kit(KitItem::MarkerType(name));
        self.panels_mut().ask_for_name();
    }

    pub(super) fn new_table(&mut self) {
        let name = self.add_to_kit(
            "New table",
            KitItem::Table("table".into()),
            |level, name| {
                let entries = vec![tables::new_entry(&Kit::of(level), &[])];
                Definition::Table(Table { name, entries }).put_into(level);
            },
        );
        self.pick_in_kit(KitItem::Table(name));
        self.panels_mut().ask_for_name();
    }

    pub(super) fn open_prefab(&mut self, id: &Text) {
        self.workspace.open_prefab(id);
        self.panels_mut().show_settings();
    }

    pub(super) fn make_prefab(&mut self) {
        let Some(derived) = self.fresh() else { return };
        let generated = &derived.report.generated;
        let open = self.open();
        let room = open
            .picked_room()
            .and_then(|room| generated.rooms_made_of(&room.id).first().copied());
        let extraction = match room {
            Some(room) if open.tools().selection.is_empty() => Extraction::of_room(generated, room),
            _ => Extraction::of_selection(generated, &open.tools().selection),
        };
        let extraction = match extraction {
            Ok(extraction) => extraction,
            Err(fault) => {
                self.open_mut().report_fault(Err(fault));
                return;
            }
        };
        let id = extraction.id().clone();
        if self
            .open_mut()
            .rework("Make prefab", |level| extraction.apply(level))
        {
            self.tools_mut().selection = Region::default();
            self.say(format!(
                "This is now the prefab {}. Double-click it in the kit to mark its sockets.",
                quoted(&id)
            ));
            self.pick_in_kit(KitItem::Prefab(id));
            self.panels_mut().ask_for_name();
        }
    }

    pub(super) fn rename_in_kit(&mut self, item: &KitItem, name: Text) {
        let is_renamed = self.workspace.rename_in_kit(&item.rename_to(name.clone()));
        if is_renamed && self.open().tools().picked == Picked::Kit(item.clone()) {
            self.tools_mut().picked = Picked::Kit(item.renamed(name));
        }
    }

    pub(super) fn go_to_definition(&mut self, item: KitItem) {
        if self.workspace.show_definition(&item) {
            self.pick_in_kit(item);
        } else {
            self.say("This one is built in. Change it, and this level gets one of its own.");
        }
    }

    pub(super) fn use_kit(&mut self, file: &Path) {
        let name =
            Level::use_of(store::relative(self.files(), file, &self.open().file().base).into());
        self.open_mut().edit("Use a kit", |level| {
            if !level.settings.uses.contains(&name) {
                // Of two kits that do not use each other the earlier wins, and the newest choice should.
                level.settings.uses.insert(0, name);
            }
        });
        self.show_kit();
    }
}
