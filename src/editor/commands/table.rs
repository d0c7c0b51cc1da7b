//! The one table of commands, with their names, keys and help.

use super::{
    BrushCommand, Command, EditCommand, FileCommand, HelpCommand, InterfaceCommand, KitCommand,
    LevelCommand, Overlay, PatternCommand, PlanCommand, PlayCommand, RoomCommand, SeedCommand,
    ThemeCommand, TimelineMove, View, ZoomCommand,
};
use crate::editor::preferences::Appearance;
use hedgerow_core::grid::Side;
use hedgerow_core::level::{Paint, PrefabCell};
use hedgerow_document::document::{EditLayer, Tool, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    File,
    Edit,
    Tools,
    View,
    Overlays,
    Layers,
    Interface,
    Level,
    Theme,
    Room,
    Plan,
    Kit,
    Growth,
    Play,
    Help,
}

pub struct CommandRow {
    pub command: Command,
    pub group: Group,
    /// What the preferences know it by.
    pub name: &'static str,
    pub label: &'static str,
    /// Its usual keys, parted by spaces.
    pub keys: &'static str,
    pub help: &'static str,
    /// Whether a menu draws a line above it.
    pub is_apart: bool,
}

/// A row is a command, its name, label, keys and help. A leading dash sets it apart from the row above.
macro_rules! table {
    ($($group:ident { $($(-$apart:tt)? [$command:expr, $name:literal, $label:literal, $keys:literal, $help:literal])* })*) => {
        &[$($(CommandRow {
            command: $command,
            group: Group::$group,
            name: $name,
            label: $label,
            keys: $keys,
            help: $help,
            is_apart: !stringify!($($apart)?).is_empty(),
        },)*)*]
    };
}

use Command as C;

pub const TABLE: &[CommandRow] = table! {
    File {
        [C::File(FileCommand::New), "new", "New…", "Ctrl+N", "Start a level from a template."]
        [C::File(FileCommand::Open), "open", "Open…", "Ctrl+O", "Open a level, or another tool's map."]
        [C::File(FileCommand::Import), "import", "Import…", "Ctrl+I", "Make a level of another tool's map, choosing its layers and walls."]
        --[C::File(FileCommand::Save), "save", "Save", "Ctrl+S", "Write the level to its file."]
        [C::File(FileCommand::SaveAs), "save_as", "Save as…", "Ctrl+Shift+S", "Write the level to another file."]
        --[C::File(FileCommand::ExportAgain), "export_again", "Export again", "Ctrl+E", "Repeat this level's last export."]
        [C::File(FileCommand::ExportAs), "export_as", "Export as…", "Ctrl+Shift+E", "Write this seed for an engine, or as a picture."]
        --[C::File(FileCommand::CopyLink), "copy_link", "Copy link", "", "Copy an address that opens this level, seed and view in a browser."]
        [C::File(FileCommand::Pack), "pack", "Pack as a zip…", "", "Write this level with its kits, art and later floors as one file."]
        --[C::File(FileCommand::StoredFiles), "stored_files", "Your files…", "", "See where your work is kept, and add, download or delete files."]
        [C::File(FileCommand::DownloadEverything), "download_everything", "Download everything", "", "Get a zip of all your files, with your unsaved work."]
        --[C::File(FileCommand::NextTab), "next_tab", "Next tab", "Ctrl+Tab Ctrl+PageDown", "Go to the open level on the right."]
        [C::File(FileCommand::PreviousTab), "previous_tab", "Previous tab", "Ctrl+Shift+Tab Ctrl+PageUp", "Go to the open level on the left."]
        [C::File(FileCommand::CloseTab), "close_tab", "Close tab", "Ctrl+W", "Close this level."]
        --[C::File(FileCommand::Quit), "quit", "Quit", "Ctrl+Q", "Close the editor."]
    }
    Edit {
        [C::Edit(EditCommand::Undo), "undo", "Undo", "Ctrl+Z", "Take back the last edit."]
        [C::Edit(EditCommand::Redo), "redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", "Make again the edit that was taken back."]
        --[C::Edit(EditCommand::Cut), "cut", "Cut", "Ctrl+X", "Copy the selection, and clear it."]
        [C::Edit(EditCommand::Copy), "copy", "Copy", "Ctrl+C", "Copy the selection with its rooms, pinned doors and markers."]
        [C::Edit(EditCommand::Paste), "paste", "Paste", "Ctrl+V", "Take up what was copied. A click puts it down."]
        [C::Edit(EditCommand::Delete), "delete", "Delete", "Delete Backspace", "Clear the selection, or delete what is picked."]
        --[C::Edit(EditCommand::SelectAll), "select_all", "Select all", "Ctrl+A", "Select the whole map."]
        [C::Edit(EditCommand::SelectNone), "select_none", "Select nothing", "Ctrl+Shift+A", "Drop the selection."]
        --[C::Edit(EditCommand::Turn(Turn::LEFT_RIGHT)), "flip_x", "Flip left to right", "X", "Flip the selection or the paste."]
        [C::Edit(EditCommand::Turn(Turn::TOP_BOTTOM)), "flip_y", "Flip top to bottom", "Y", "Flip the selection or the paste."]
        [C::Edit(EditCommand::Turn(Turn::CLOCKWISE)), "rotate", "Rotate", "Z", "Turn the selection or the paste clockwise."]
    }
    Tools {
        [C::Tool(Tool::Brush), "brush", "Brush", "B", "Drag to paint. Shift-click draws a line from the last point."]
        [C::Tool(Tool::Eraser), "eraser", "Eraser", "E", "Drag to make cells Blank, which leaves them to the seed."]
        [C::Tool(Tool::Line), "line", "Line", "L", "Drag out a line that can be walked."]
        [C::Tool(Tool::Shape), "shape", "Shape", "P", "Drag out a rectangle or an ellipse, filled or not."]
        [C::Tool(Tool::Fill), "fill", "Fill", "F", "Fill connected cells of one paint, or the selection."]
        [C::Tool(Tool::Pick), "pick", "Pick paint", "I", "Take the paint under the pointer. Alt-click always does."]
        [C::Tool(Tool::Select), "select", "Select a rectangle", "R", "Drag to select, and drag the selection to move it."]
        [C::Tool(Tool::Wand), "wand", "Select what is alike", "W", "Select a room, a tunnel, or walls of one paint."]
        [C::Tool(Tool::Tile), "tile", "Tile tool", "T", "Paint tiles from the sheet, and erase those that rules drew."]
        [C::Tool(Tool::Room), "room", "Room tool", "O", "Click to drop a room. Drag one to move or size it."]
        [C::Tool(Tool::Link), "link", "Link tool", "K", "Drag from room to room to link them, or to empty space for a new room."]
        [C::Tool(Tool::Door), "door", "Door tool", "D", "Click a door to edit it, and drag it to pin it."]
        [C::Tool(Tool::Marker), "marker", "Marker tool", "M", "Place the start, the exit, keys, rats and your own."]
        [C::Tool(Tool::Zone), "zone", "Path and zone tool", "Shift+P", "Draw patrols, triggers and other shapes for your game."]
        [C::Tool(Tool::Wire), "wire", "Wire tool", "Shift+W", "Drag from a marker to the door that it opens, or to what it refers to."]
        [C::Tool(Tool::Why), "why", "Ask why", "Q", "Point at a cell to learn how it came about."]
        --[C::Brush(BrushCommand::Paint(Paint::Floor)), "floor", "Paint Floor", "1", "Always floor. Rooms may claim it."]
        [C::Brush(BrushCommand::Paint(Paint::Wall)), "wall", "Paint Wall", "2", "Always wall. Nothing grows or digs through it."]
        [C::Brush(BrushCommand::Paint(Paint::Tunnel)), "tunnel", "Paint Tunnel", "3", "Walkable, and hidden under the wall's roof."]
        [C::Brush(BrushCommand::Paint(Paint::Blank)), "blank", "Paint Blank", "4", "Left to the seed: wall, unless something claims it."]
        [C::Brush(BrushCommand::Ground), "ground", "Paint ground", "5", "Water, planks and the like, on a layer over the paint."]
        [C::Brush(BrushCommand::Sign(PrefabCell::Socket)), "socket", "Paint sockets", "6", "In a prefab: wall, unless a corridor enters here."]
        [C::Brush(BrushCommand::Sign(PrefabCell::Either)), "either", "Paint wall or floor", "7", "In a prefab: each seed decides each cell by itself."]
        [C::Brush(BrushCommand::Sign(PrefabCell::Group(1))), "group", "Paint a variant", "8", "In a prefab: all cells of one number are wall, or all are floor."]
        --[C::Brush(BrushCommand::Smaller), "smaller", "Smaller brush", "[", "Make the brush one cell narrower."]
        [C::Brush(BrushCommand::Larger), "larger", "Larger brush", "]", "Make the brush one cell wider."]
        [C::Brush(BrushCommand::MirrorLeftRight), "mirror_x", "Mirror left and right", "Shift+X", "Repeat paint on the other side."]
        [C::Brush(BrushCommand::MirrorTopBottom), "mirror_y", "Mirror top and bottom", "Shift+Y", "Repeat paint on the other half."]
        --[C::Edit(EditCommand::Nudge(Side::Up)), "nudge_up", "Nudge up", "Up", "Move the selection by a cell."]
        [C::Edit(EditCommand::Nudge(Side::Down)), "nudge_down", "Nudge down", "Down", "Move the selection by a cell."]
        [C::Edit(EditCommand::Nudge(Side::Left)), "nudge_left", "Nudge left", "Left", "Move the selection by a cell."]
        [C::Edit(EditCommand::Nudge(Side::Right)), "nudge_right", "Nudge right", "Right", "Move the selection by a cell."]
    }
    View {
        [C::View(View::Design), "design", "Design", "F2", "Paint, and place rooms, doors and markers."]
        [C::View(View::Graph), "graph", "Graph", "F6", "Draw which room leads to which, beside the map."]
        [C::View(View::Grow), "grow", "Grow", "F3", "Step through the making of this seed."]
        [C::View(View::Seeds), "seeds", "Seeds", "F4", "Search, compare and measure many seeds."]
        --[C::Zoom(ZoomCommand::In), "zoom_in", "Zoom in", "+ =", "Zoom at the pointer. Ctrl-wheel and pinching do too."]
        [C::Zoom(ZoomCommand::Out), "zoom_out", "Zoom out", "-", "Zoom at the pointer. Ctrl-wheel and pinching do too."]
        [C::Zoom(ZoomCommand::Fit), "fit", "Fit to the view", "Ctrl+0", "Show all of the rooms, or if they are in view, the whole map."]
        [C::Zoom(ZoomCommand::ActualSize), "actual_size", "Zoom to 100%", "Ctrl+1", "Show cells 40 pixels wide."]
        --[C::Interface(InterfaceCommand::Grid), "grid", "Grid lines", "G", "Draw a line between cells."]
        [C::Interface(InterfaceCommand::Minimap), "minimap", "Minimap", "Shift+M", "Show the whole map in a corner while a part is in view."]
        [C::Interface(InterfaceCommand::Hints), "hints", "Hints", "H", "Mark what the art hides: painted cells, tunnels and secret doors."]
        [C::Interface(InterfaceCommand::Names), "names", "Room names", "Shift+H", "Write each room's name on the map."]
        [C::Interface(InterfaceCommand::Drawer), "drawer", "Bottom panel", "Ctrl+J", "Show or fold away other seeds, problems, checks and rules."]
        [C::Kit(KitCommand::Show), "kit", "Kit", "Shift+K", "Show the prefabs, grounds and marker types under the map."]
    }
    Overlays {
        [C::Overlay(Overlay::Paint), "show_paint", "Paint overlay", "Alt+1", "What is painted, and what the seed decided."]
        [C::Overlay(Overlay::Rooms), "show_rooms", "Rooms overlay", "Alt+2", "Each room's cells, name and origin."]
        [C::Overlay(Overlay::Borders), "show_borders", "Borders overlay", "Alt+3", "Borders, candidates and doors."]
        [C::Overlay(Overlay::Suites), "show_suites", "Suites overlay", "Alt+4", "What connects, and the way to the exit."]
        [C::Overlay(Overlay::Quarters), "show_quarters", "Quarters overlay", "Alt+5", "The rule of each quarter."]
        [C::Overlay(Overlay::Tunnels), "show_tunnels", "Tunnels overlay", "Alt+6", "Each tunnel's pattern and mouths."]
        [C::Overlay(Overlay::Flowers), "show_flowers", "Flowers overlay", "Alt+7", "Where a flower may grow."]
        [C::Overlay(Overlay::Growth), "show_growth", "Growth overlay", "Alt+8", "The age of each cell."]
        [C::Overlay(Overlay::Links), "show_links", "Links overlay", "Alt+9", "Each link as an arrow, with its corridor and length."]
        [C::Overlay(Overlay::Progress), "show_progress", "Progress overlay", "Alt+0", "What must be held to reach each room, and the shortest win."]
    }
    Layers {
        [C::Show(EditLayer::Markers), "show_markers", "Show markers", "", "Draw the markers. Hidden ones cannot be changed."]
        [C::Show(EditLayer::Doors), "show_doors", "Show doors", "", "Draw the doors. Hidden ones cannot be changed."]
        [C::Show(EditLayer::Ground), "show_ground", "Show ground", "", "Draw the ground. Hidden ground cannot be changed."]
        --[C::Lock(EditLayer::Markers), "lock_markers", "Lock markers", "", "Keep tools and selections from changing markers."]
        [C::Lock(EditLayer::Doors), "lock_doors", "Lock doors", "", "Keep tools and selections from changing doors."]
        [C::Lock(EditLayer::Rooms), "lock_rooms", "Lock rooms", "", "Keep tools and selections from changing rooms and links."]
        [C::Lock(EditLayer::Tiles), "lock_tiles", "Lock tiles", "", "Keep tools and selections from changing tiles."]
        [C::Lock(EditLayer::Ground), "lock_ground", "Lock ground", "", "Keep tools and selections from changing ground."]
        [C::Lock(EditLayer::Paint), "lock_paint", "Lock paint", "", "Keep tools and selections from changing floor, walls and tunnels."]
    }
    Interface {
        [C::Interface(InterfaceCommand::Appearance(Appearance::Dark)), "dark", "Dark", "", "Light text on dark panels."]
        [C::Interface(InterfaceCommand::Appearance(Appearance::Light)), "light", "Light", "", "Dark text on light panels."]
        [C::Interface(InterfaceCommand::Appearance(Appearance::System)), "system", "Like the desktop", "", "Follow the desktop's dark or light."]
        --[C::Interface(InterfaceCommand::ScaleUp), "scale_up", "Larger interface", "", "Enlarge text and buttons."]
        [C::Interface(InterfaceCommand::ScaleDown), "scale_down", "Smaller interface", "", "Reduce text and buttons."]
        --[C::Interface(InterfaceCommand::SystemDialogs), "system_dialogs", "The desktop's file dialog", "", "Open it beside the field for a path."]
        [C::Interface(InterfaceCommand::Site), "site", "Site for links…", "", "Say where Hedgerow runs in a browser."]
    }
    Level {
        [C::Seed(SeedCommand::Roll), "roll", "Roll the seed", "N", "Grow the level from a new seed."]
        [C::Seed(SeedCommand::Previous), "previous_seed", "Previous seed", ",", "Go to the seed before this one."]
        [C::Seed(SeedCommand::Next), "next_seed", "Next seed", ".", "Go to the seed after this one."]
        [C::Seed(SeedCommand::Star), "star", "Star this seed", "S", "Keep this seed in the level, with a note."]
        --[C::Seed(SeedCommand::RollDecor), "roll_decor", "Roll the decor seed", "Shift+N", "Draw new flowers and variants. No room moves."]
        [C::Seed(SeedCommand::PreviousDecor), "previous_decor", "Previous decor seed", "", "Go to the decor seed before this one."]
        [C::Seed(SeedCommand::NextDecor), "next_decor", "Next decor seed", "", "Go to the decor seed after this one."]
        --[C::Seed(SeedCommand::Shallower), "floor_above", "Floor above", "PageUp", "Show the floor one depth nearer the top of the run."]
        [C::Seed(SeedCommand::Deeper), "floor_below", "Floor below", "PageDown", "Show the floor one depth further down the run."]
        --[C::Level(LevelCommand::Settings), "settings", "Level settings", "", "Name, theme, kits, corridors, door odds and the next floor."]
        [C::Level(LevelCommand::OpenNext), "open_next", "Open the next floor", "", "Open the level that the exit leads to in a tab."]
        [C::Level(LevelCommand::Resize), "resize", "Resize…", "", "Add or take away cells on any side."]
        [C::Level(LevelCommand::Crop), "crop", "Crop to the selection", "", "Make the selection's rectangle the whole map."]
        [C::Level(LevelCommand::Scatter), "scatter", "Scatter rooms…", "", "Strew rooms over the map or the selection."]
        [C::Level(LevelCommand::Bake), "bake", "Bake this seed", "", "Turn all that the seed decided into paint and painted rooms."]
        --[C::Level(LevelCommand::EditTheme), "edit_theme", "Edit the theme", "F7", "Open the theme's rules, doors and figures in a tab beside this level."]
        [C::Level(LevelCommand::NewTheme), "new_theme", "New theme…", "", "Write a sprite sheet to paint over, or make one of an autotile."]
        [C::Level(LevelCommand::ThemeFromMap), "theme_from_map", "New theme from a map or project…", "", "Learn tile rules from maps made in Tiled, or take those of an LDtk project."]
        [C::Level(LevelCommand::TilesetTheme), "tileset_theme", "New theme from a tileset…", "", "Draw this level with your own tiles, as wall, floor or a ground."]
        [C::Level(LevelCommand::CopyReport), "copy_report", "Copy report", "", "Copy the command that reproduces what is on screen."]
    }
    Theme {
        [C::Theme(ThemeCommand::NewRule), "new_rule", "New rule", "Insert", "Add a rule before the one that is picked."]
        [C::Theme(ThemeCommand::DuplicateRule), "duplicate_rule", "Duplicate rule", "Shift+D", "Add a rule like the picked one, before it."]
        [C::Theme(ThemeCommand::NewGroup), "new_rule_group", "New group of rules", "", "Add a group, which can be switched off or kept to rooms with a tag."]
        [C::Theme(ThemeCommand::NewLayer), "new_rule_layer", "New layer of rules", "", "Add a layer over the others."]
        [C::Theme(ThemeCommand::AddTileset), "add_tileset", "Add a tileset…", "", "Draw from a tileset of Tiled's, or from a picture."]
        --[C::Theme(ThemeCommand::Doors), "theme_doors", "Choose tiles for doors", "", "Pick a shut and an open door on the sheet."]
        [C::Theme(ThemeCommand::Figures), "theme_figures", "Choose tiles for figures", "", "Pick the player, the start, the exit, keys and marker types on the sheet."]
        [C::Theme(ThemeCommand::Gaps), "theme_gaps", "Find gaps", "", "List the shapes of wall that the rules have no answer for."]
    }
    Room {
        [C::Room(RoomCommand::Duplicate), "duplicate", "Duplicate room", "Ctrl+D", "Add a room like the picked one."]
        [C::Room(RoomCommand::Reroll), "reroll", "Re-roll room", "Ctrl+R", "Give the picked room a new seed of its own. The rest stays."]
        [C::Room(RoomCommand::PinSeed), "pin_seed", "Pin room's seed", "", "Keep the picked room as it is while the level's seed changes."]
        [C::Room(RoomCommand::Freeze), "freeze", "Freeze room", "", "Turn the picked room into a painted one with the cells that it has."]
        --[C::Room(RoomCommand::Keep), "keep", "Keep", "Ctrl+K", "Fix the selected rooms and their corridors as they are, while the rest is rolled."]
        [C::Room(RoomCommand::Float), "float", "Let float", "Ctrl+Shift+K", "Leave the selected rooms and their corridors to the seed again."]
        --[C::Room(RoomCommand::Add), "add_room", "Add a linked room", "A", "Add a floating room, linked to the picked one."]
        [C::Room(RoomCommand::ReverseLink), "reverse_link", "Reverse link", "", "Swap the ends of the picked link, and so the side of its door."]
        [C::Room(RoomCommand::TidyGraph), "tidy_graph", "Tidy the graph", "", "Let every node lay itself out. No room moves."]
    }
    Plan {
        [C::Plan(PlanCommand::Row), "row", "Rooms in a row", "", "Let the picked room stand for several in a row. Links come to the first, and leave the last."]
        [C::Plan(PlanCommand::Copies), "copies", "Copies of the room", "", "Let the picked room stand for several, each with its own copy of the link that leads to it."]
        --[C::Plan(PlanCommand::Hang), "hang", "Hang on any room", "", "Let each seed choose where the picked link starts, or give the picked room such a link."]
        [C::Plan(PlanCommand::BringKey), "bring_key", "Lock brings its key", "", "Let each seed put the key of the picked link where the player can fetch it in time."]
        [C::Plan(PlanCommand::Earlier), "link_earlier", "Link comes earlier", "", "Give the picked link its turn before the one ahead of it."]
        [C::Plan(PlanCommand::Later), "link_later", "Link comes later", "", "Give the picked link its turn after the next one."]
        [C::Plan(PlanCommand::Sometimes), "link_chance", "Link on some seeds", "", "Let each seed decide whether the picked link is there."]
        [C::Plan(PlanCommand::Depths), "some_depths", "Keep to some depths", "", "Leave the picked room, link or loop out of some floors of a run."]
        --[C::Plan(PlanCommand::AddLoop), "add_loop", "Add a loop", "", "Let each seed join rooms that it has placed near each other."]
        --[C::Pattern(PatternCommand::SetEntry), "pattern_entry", "Enter the pattern here", "", "In a pattern's tab, let links from outside come to the picked room."]
        [C::Pattern(PatternCommand::SetExit), "pattern_exit", "Leave the pattern here", "", "In a pattern's tab, let links to the outside leave the picked room."]
        --[C::Plan(PlanCommand::ShowSeed), "seeds_graph", "Show this seed's graph", "Shift+G", "Switch between the plan and the rooms and links that this seed makes of it."]
        [C::Plan(PlanCommand::Keep), "keep_plan", "Keep this plan", "", "List this seed's rooms and links in place of the plan. Its map stays as it is."]
        [C::Plan(PlanCommand::KeepFloor), "keep_floor", "Keep this floor", "", "Save this floor of the run as a level of its own, to change it by itself. The other floors keep their plan."]
    }
    Kit {
        [C::Kit(KitCommand::MakePrefab), "make_prefab", "Make prefab", "Ctrl+M", "Turn the selection or the picked room into a prefab, with its walls, ground and markers."]
        [C::Kit(KitCommand::NewPrefab), "new_prefab", "New prefab", "", "Paint a prefab in a tab of its own."]
        [C::Kit(KitCommand::OpenPrefab), "open_prefab", "Open the prefab", "", "Paint the picked prefab, or that of the picked room, in a tab of its own."]
        --[C::Pattern(PatternCommand::Make), "make_pattern", "Make pattern", "Ctrl+G", "Turn the selected nodes into a pattern, and put one room that stands for it in their place."]
        [C::Pattern(PatternCommand::New), "new_pattern", "New pattern", "", "Draw a small plan of rooms and links in a tab of its own."]
        [C::Pattern(PatternCommand::Open), "open_pattern", "Open the pattern", "", "Draw the picked pattern, or the one that the picked room has on this seed, in a tab of its own."]
        [C::Pattern(PatternCommand::Duplicate), "duplicate_pattern", "Duplicate pattern", "", "Give the level a pattern of its own that is like the picked one."]
        --[C::Kit(KitCommand::NewGround), "new_ground", "New ground", "", "Define a ground of your own."]
        [C::Kit(KitCommand::NewMarkerType), "new_marker_type", "New marker type", "", "Define a kind of thing, with its picture and fields."]
        [C::Kit(KitCommand::NewTable), "new_table", "New table", "", "List kinds of marker with their weights and costs, for a budget to be spent on."]
        --[C::Kit(KitCommand::Use), "use_kit", "Use a kit's file…", "", "Use the prefabs, grounds and marker types of another level file."]
        [C::Kit(KitCommand::ImportRooms), "import_rooms", "Import rooms…", "", "Make a kit and a theme of rooms from Tiled or LDtk, or add them to a kit."]
        [C::Kit(KitCommand::OpenSource), "open_source", "Open the prefab's source", "", "Open the map that the picked prefab follows, in your own program."]
    }
    Growth {
        [C::Grow(TimelineMove::Toggle), "grow_play", "Play or pause growth", "Enter", "Run the timeline, or hold it."]
        [C::Grow(TimelineMove::StepBack), "step_back", "Step back", "Left", "Go back by one moment."]
        [C::Grow(TimelineMove::StepOn), "step_on", "Step forwards", "Right", "Go on by one moment."]
        [C::Grow(TimelineMove::RoomBack), "room_back", "Previous room", "Shift+Left", "Go to the end of the room before."]
        [C::Grow(TimelineMove::RoomOn), "room_on", "Next room", "Shift+Right", "Go to the end of the next room."]
        [C::Grow(TimelineMove::StageBack), "stage_back", "Previous stage", "Ctrl+Left", "Go to the end of the stage before."]
        [C::Grow(TimelineMove::StageOn), "stage_on", "Next stage", "Ctrl+Right", "Go to the end of the next stage."]
        [C::Grow(TimelineMove::Start), "rewind", "Rewind", "Home", "Go to where there is only paint."]
        [C::Grow(TimelineMove::End), "finish", "Go to the end", "End", "Go to the finished level."]
        --[C::Grow(TimelineMove::UntilCell), "until_cell", "Run until a cell", "", "Click a cell, and run until it is taken."]
        [C::Grow(TimelineMove::UntilShort), "until_short", "Run until a room stops short", "", "Run until a room is hemmed in."]
    }
    Play {
        [C::View(View::Play), "play", "Play", "F5", "Export the level in memory, and walk it."]
        [C::Play(PlayCommand::FromPointer), "play_here", "Play from the pointer", "Shift+F5", "Begin on the cell that was pointed at last."]
        [C::Play(PlayCommand::Solve), "solve", "Solve", "Ctrl+F5", "Watch the shortest win being played."]
        [C::Play(PlayCommand::CopyMoves), "copy_moves", "Copy the moves played", "", "Copy them as `hedgerow play --moves` takes them."]
        [C::Play(PlayCommand::Back), "back", "Back", "Escape", "Leave play, cancel a stroke, or drop the selection."]
    }
    Help {
        [C::Help(HelpCommand::Palette), "palette", "Command palette…", "Ctrl+Shift+P", "Find any command by typing."]
        [C::Help(HelpCommand::Keys), "help", "Keys and mouse…", "F1", "See every key, and change any."]
        [C::Help(HelpCommand::About), "about", "About Hedgerow", "", "The version and the licence."]
    }
};

impl Command {
    /// Whether holding its key runs it again and again.
    pub fn repeats(self) -> bool {
        match self {
            C::Grow(step) => step != TimelineMove::Toggle,
            C::Edit(EditCommand::Undo | EditCommand::Redo)
            | C::Edit(EditCommand::Nudge(_))
            | C::Brush(BrushCommand::Smaller | BrushCommand::Larger)
            | C::Zoom(ZoomCommand::In | ZoomCommand::Out) => true,
            C::Seed(SeedCommand::Roll | SeedCommand::Previous | SeedCommand::Next) => true,
            _ => false,
        }
    }

    /// Whether it writes the level or leaves it. Its key then works in a field too, and it waits
    /// until the field has handed over its text.
    pub fn ends_typing(self) -> bool {
        self.entry().group == Group::File
    }

    pub fn place(self) -> usize {
        TABLE
            .iter()
            .position(|entry| entry.command == self)
            .expect("every command that is used is in the table")
    }

    pub fn entry(self) -> &'static CommandRow {
        &TABLE[self.place()]
    }
}

impl Group {
    pub fn entries(self) -> impl Iterator<Item = &'static CommandRow> {
        TABLE.iter().filter(move |entry| entry.group == self)
    }
}
