//! The rules for tables.

use rustc_hash::FxHashSet;

use crate::level::fault::Checked;
use crate::level::limits::check_count;
use crate::level::props::check_props;
use crate::level::{Kit, Table, Text};

pub fn check_table(table: &Table) -> Checked {
    check_count("entries", table.entries.len(), Table::MAX_ENTRIES)?;
    for entry in &table.entries {
        check_props(&entry.props)?;
        if entry.kind.is_single() {
            return Err(format!(
                "a level has one {}, so no table can give it",
                entry.kind.word()
            ));
        }
        if entry.cost == 0 {
            return Err(format!(
                "the {} costs 0, so no budget would ever be spent",
                entry.kind.phrase()
            ));
        }
    }
    Ok(())
}

/// The tables that lead on to others more often than they may. Those that lead back to themselves are among them.
pub fn too_deep(kit: &Kit) -> FxHashSet<&Text> {
    let mut deep: FxHashSet<&Text> = kit.tables().iter().map(|table| &table.name).collect();
    for _ in 0..Table::MAX_NESTING {
        let leads_on = |table: &&Table| {
            let mut inner = table.entries.iter().filter_map(|entry| entry.kind.table());
            inner.any(|name| deep.contains(name))
        };
        deep = kit
            .tables()
            .iter()
            .filter(leads_on)
            .map(|table| &table.name)
            .collect();
    }
    deep
}
