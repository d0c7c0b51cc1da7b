//! Whether a door lets the player through. Play and every proof ask here, so that they cannot disagree.

use crate::level::{DoorKind, Text};

/// What a door asks of the player. `K` stands for a key: its name, or whatever a search knows it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier<K> {
    /// It is open, or opens at a push.
    None,
    Key(K),
    /// Opening it uses one up.
    SmallKey,
    /// It is passed only from its first side, and never changes.
    OneWay,
    /// It opens only from its first side.
    Shortcut,
}

/// Why a door does not let the player through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorRefusal<K> {
    NeedsKey(K),
    NeedsSmallKey,
    /// The player is behind a one-way door.
    OneWay,
    /// The player is behind a shortcut.
    OpensFromBeyond,
}

/// The player, as they come to a door.
pub struct Caller<F> {
    pub is_on_first_side: bool,
    pub has_small_key: bool,
    /// Tells whether they hold a key.
    pub has_key: F,
}

impl<'a> Barrier<&'a Text> {
    pub fn of(kind: &'a DoorKind, is_open: bool) -> Self {
        match kind {
            DoorKind::OneWay => Barrier::OneWay,
            DoorKind::Archway | DoorKind::Door | DoorKind::Secret | DoorKind::Sealed => {
                Barrier::None
            }
            DoorKind::Locked(_) | DoorKind::SmallLock | DoorKind::Shortcut if is_open => {
                Barrier::None
            }
            DoorKind::Locked(key) => Barrier::Key(key),
            DoorKind::SmallLock => Barrier::SmallKey,
            DoorKind::Shortcut => Barrier::Shortcut,
        }
    }
}

impl<K: Copy> Barrier<K> {
    /// The same barrier, with its key known in another way.
    pub fn map<L>(self, convert: impl FnOnce(K) -> L) -> Barrier<L> {
        match self {
            Barrier::None => Barrier::None,
            Barrier::Key(key) => Barrier::Key(convert(key)),
            Barrier::SmallKey => Barrier::SmallKey,
            Barrier::OneWay => Barrier::OneWay,
            Barrier::Shortcut => Barrier::Shortcut,
        }
    }

    pub fn needs_a_key(self) -> bool {
        match self {
            Barrier::Key(_) | Barrier::SmallKey => true,
            Barrier::None | Barrier::OneWay | Barrier::Shortcut => false,
        }
    }

    /// Whether passing it can leave the player worse off than before. Only such a door can make a trap.
    pub fn can_strand(self) -> bool {
        match self {
            Barrier::OneWay | Barrier::SmallKey => true,
            Barrier::None | Barrier::Key(_) | Barrier::Shortcut => false,
        }
    }

    pub fn refusal(self, caller: Caller<impl FnOnce(K) -> bool>) -> Option<DoorRefusal<K>> {
        match self {
            Barrier::None => None,
            Barrier::Key(key) => (!(caller.has_key)(key)).then_some(DoorRefusal::NeedsKey(key)),
            Barrier::SmallKey => (!caller.has_small_key).then_some(DoorRefusal::NeedsSmallKey),
            Barrier::OneWay => (!caller.is_on_first_side).then_some(DoorRefusal::OneWay),
            Barrier::Shortcut => (!caller.is_on_first_side).then_some(DoorRefusal::OpensFromBeyond),
        }
    }
}
