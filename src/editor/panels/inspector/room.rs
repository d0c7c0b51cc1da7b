//! The form of a room, which is known by its id.

use egui::{Button, Id, Ui};

use super::repeats;
use crate::editor::commands::{
    Action, Command, KitCommand, PatternCommand, PlanCommand, RoomCommand, ViewContext,
};
use crate::editor::panels::props::props_ui;
use crate::editor::panels::{kinds, shape_form};
use crate::editor::widgets::{self, field};
use hedgerow_core::grid::{Area, Cell, Size, Turn};
use hedgerow_core::level::{Amount, DoorKind, Patch, Room, Shape, Text, Within};
use hedgerow_document::document::edits::{kit_drop, links, markers, plan, references, rooms};
use hedgerow_document::document::{How, Picked, Tool};

/// How far from its origin a room may stray when it begins to float.
const FLOATING_REACH: i32 = 5;

#[derive(Default)]
pub struct RoomForm {
    /// Whether the fields that are seldom needed are unfolded.
    shows_more: bool,
}

impl RoomForm {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, room: &Room) {
        // Only a room that is there once, and in the level itself, can be given a place.
        let is_single = !room.stands_for_others() && cx.pattern().is_none();
        if cx.pattern().is_none() {
            ui.horizontal(|ui| commands_ui(ui, cx));
        }
        let tip = "What people call it. Its id, and so its shape, stay.";
        field(ui, "Name", tip, |ui| name_ui(ui, cx, room));
        shape_ui(ui, cx, room);
        repeats_ui(ui, cx, room);
        if room.shape.prefab_name().is_some() {
            field(ui, "Turn", "How the prefab lies.", |ui| {
                turn_ui(ui, cx, room)
            });
        }
        let tip = "Where it starts. A room that floats draws its origin from the seed.";
        if is_single {
            field(ui, "Origin", tip, |ui| origin_ui(ui, cx, room));
        }
        let tip = "Words that rules and your game know it by. Part them with commas.";
        field(ui, "Tags", tip, |ui| tags_ui(ui, cx, room));
        field(ui, "Ground", "What lies in it.", |ui| {
            ground_ui(ui, cx, room)
        });
        let tip = "One kind for all of its doors, on every seed.";
        if room.shape.pattern_name().is_none() {
            field(ui, "Gate", tip, |ui| gate_ui(ui, cx, room));
        }
        let tip = "On the other seeds it is left out, and its links start from the room before it.";
        field(ui, "Optional", tip, |ui| chance_ui(ui, cx, room));
        if cx.level().graph.rooms.len() > 1 {
            field(
                ui,
                "Link to",
                "Join it to another room on every seed.",
                |ui| link_ui(ui, cx, room),
            );
        }
        seed_ui(ui, cx, room);
        if room.depths.if_limited().is_some() || self.shows_more {
            depths_ui(ui, cx, room);
        }
        if room.at.is_none() && (room.within.is_some() || self.shows_more) {
            let tip = "The rectangle that its origin is drawn from.";
            field(ui, "Within", tip, |ui| within_ui(ui, cx, room));
        }
        if widgets::fold(
            ui,
            "More",
            "Its depths, range, margin, id and properties.",
            &mut self.shows_more,
        ) {
            more_ui(ui, cx, room);
        }
        ui.separator();
        let tip =
            "Take it out of the level, with the links, doors, markers and checks that name it.";
        ui.horizontal_wrapped(|ui| {
            if widgets::button(ui, "Delete room", tip) {
                cx.send(Action::DeletePicked);
            }
            cx.button_ui(ui, Command::Room(RoomCommand::Duplicate), "Duplicate");
            if room.shape.pattern_name().is_some() {
                cx.button_ui(
                    ui,
                    Command::Pattern(PatternCommand::Open),
                    "Open its pattern",
                );
            } else if room.shape.prefab_name().is_some() {
                cx.button_ui(ui, Command::Kit(KitCommand::OpenPrefab), "Paint its prefab");
            } else if is_single {
                cx.button_ui(ui, Command::Kit(KitCommand::MakePrefab), "Make prefab");
            }
        });
    }
}

fn more_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let tip = "How many cells it keeps from other rooms.";
    field(ui, "Margin", tip, |ui| margin_ui(ui, cx, room));
    let tip = "What files know it by. Another id gives it another shape.";
    field(ui, "Id", tip, |ui| {
        id_ui(ui, cx, room, Id::unique(("room", &room.id)))
    });
    widgets::caption(ui, "Properties");
    let mut props = room.props.clone();
    props_ui(
        ui,
        cx,
        (Picked::Room(room.id.clone()), "room"),
        ("room", &room.id),
        &mut props,
    );
    if props != room.props {
        change(cx, room, move |room| room.props = props);
    }
}

fn repeats_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut edited = room.clone();
    repeats::rows_ui(ui, cx, &mut edited);
    let numbers = (edited.row, edited.count, edited.per_depth);
    if edited != *room {
        change(cx, room, move |room| {
            (room.row, room.count, room.per_depth) = numbers
        });
    }
}

fn depths_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut depths = room.depths;
    widgets::depths(ui, &mut depths);
    if depths != room.depths {
        change(cx, room, move |room| room.depths = depths);
    }
}

fn turn_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut options = vec![(None, "Left to the seed".to_owned())];
    for turn in 0..Turn::COUNT {
        let mirrored = if turn >= 4 { "Mirrored, " } else { "" };
        options.push((
            Some(turn),
            format!("{mirrored}{}°", u32::from(turn % 4) * 90),
        ));
    }
    if let Some(turn) = widgets::named(ui, "Room's turn", &room.turn, &options) {
        change(cx, room, move |room| room.turn = turn);
    }
}

fn tags_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let known = || references::tags(cx.level(), cx.kit());
    if let Some(tags) = widgets::tags(ui, Id::unique(("room's tags", &room.id)), &room.tags, known)
    {
        change(cx, room, move |room| room.tags = tags);
    }
    let inherited = inherited_tags(cx, room);
    if !inherited.is_empty() {
        ui.end_row();
        ui.weak(format!(
            "Prefab's: {}",
            widgets::brief(&inherited.join(", "))
        ))
        .on_hover_text("The tags of this seed's prefab. Rules for them apply to this room too.");
    }
}

fn inherited_tags(cx: &ViewContext, room: &Room) -> Vec<String> {
    let Some(derived) = cx.derived().filter(|_| room.shape.prefab_name().is_some()) else {
        return Vec::new();
    };
    let Some(index) = derived.report.level().room_index(&room.id) else {
        return Vec::new();
    };
    let tags = derived.report.layout().placed(index).tags();
    let others = tags.filter(|&tag| room.tags.iter().all(|own| **own != *tag));
    others.map(str::to_owned).collect()
}

fn ground_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut options = vec![(None, "Plain floor".to_owned())];
    options.extend(kinds::grounds(cx.kit(), false).map(|(name, label)| (Some(name), label)));
    let list = widgets::column(ui, 104.0, |ui| {
        widgets::named(ui, "Room's ground", &room.ground, &options)
    });
    if let Some(ground) = list {
        change(cx, room, move |room| room.ground = ground);
    }
    if cx.pattern().is_none()
        && widgets::button(ui, "Patch", "Grow a pool or a patch of other ground in it.")
    {
        let patch = Patch::new(
            "water".into(),
            markers::place_in(room),
            kit_drop::PATCH_CELLS,
        );
        cx.edit_and_pick("Add patch", How::Commit, move |level| {
            level.graph.patches.push(patch);
            Picked::Patch(level.graph.patches.len() - 1)
        });
    }
}

fn chance_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut chance = room.chance;
    let mut is_optional = chance.is_some();
    let switch = ui.checkbox(&mut is_optional, "Only on some seeds");
    if switch
        .on_hover_text("Let each seed decide whether it is there.")
        .changed()
    {
        chance = is_optional.then_some(plan::USUAL_CHANCE);
    }
    if let Some(chance) = &mut chance {
        ui.end_row();
        widgets::chance(ui, chance);
    }
    if chance != room.chance {
        change(cx, room, move |room| room.chance = chance);
    }
}

fn link_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let rooms = cx.level().graph.rooms.iter();
    let others: Vec<&Room> = rooms.filter(|other| other.id != room.id).collect();
    let label = |row: usize| widgets::brief(others[row].label());
    if let Some(row) = widgets::list(ui, "Room to link to", None, others.len(), label) {
        let ends = [room.id.clone(), others[row].id.clone()];
        cx.edit_and_pick("Link rooms", How::Commit, move |level| {
            Picked::Link(links::add(level, ends))
        });
    }
    ui.end_row();
    cx.button_ui(ui, Command::Plan(PlanCommand::Hang), "Hang it on any room");
}

/// Queues a change to a room, for if the level still has it.
fn change(cx: &ViewContext, room: &Room, change: impl FnOnce(&mut Room) + 'static) {
    let id = room.id.clone();
    cx.adjust("Change room", move |level| {
        if let Some(mut room) = level.room(&id).cloned() {
            change(&mut room);
            rooms::put(level, room);
        }
    });
}

fn commands_ui(ui: &mut Ui, cx: &ViewContext) {
    ui.spacing_mut().button_padding.x = 6.0;
    cx.button_ui(ui, Command::Room(RoomCommand::Reroll), "Re-roll");
    cx.button_ui(ui, Command::Room(RoomCommand::PinSeed), "Pin seed");
    cx.button_ui(ui, Command::Room(RoomCommand::Freeze), "Freeze");
    cx.button_ui(ui, Command::Room(RoomCommand::Keep), "Keep");
}

fn name_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut name = room.name.clone().unwrap_or_default();
    if widgets::text(ui, "Room name", &mut name, &widgets::brief(&room.id)) {
        let name = if name.is_empty() { None } else { Some(name) };
        change(cx, room, move |room| room.name = name);
    }
}

fn shape_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut shape = room.shape.clone();
    shape_form::form_ui(ui, cx, &mut shape, &room.tags);
    if shape.kind() != room.shape.kind()
        && let Some(across) = linked_width(cx, room)
    {
        shape = shape.sized(across).unwrap_or(shape);
    }
    if shape.pattern_name().is_some() && room.shape.pattern_name().is_none() {
        become_a_pattern(cx, room, shape);
    } else if shape != room.shape {
        change(cx, room, move |room| rooms::reshape(room, shape));
    }
}

fn become_a_pattern(cx: &ViewContext, room: &Room, shape: Shape) {
    if let Some(refusal) = plan::why_single(room) {
        return cx.warn(refusal);
    }
    let id = room.id.clone();
    cx.edit("Change room", move |level| {
        if let Some(mut room) = level.room(&id).cloned() {
            rooms::reshape(&mut room, shape);
            plan::put_room(level, room);
        }
    });
}

/// About how wide a linked room is on this seed. In another shape it needs as much wall for its links.
fn linked_width(cx: &ViewContext, room: &Room) -> Option<Amount> {
    if !links::linked_rooms(cx.level()).contains(&room.id) {
        return None;
    }
    let derived = cx.derived()?;
    let generated = &derived.report.generated;
    let cells = generated.built(generated.level.room_index(&room.id)?).asked;
    let least = (cells.isqrt() + 2).max(7);
    Some(Amount {
        min: least,
        max: least + 2,
    })
}

fn origin_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    if let Some(mut at) = room.at {
        widgets::cell(ui, "Origin", &mut at, cx.level().size());
        if Some(at) != room.at {
            change(cx, room, move |room| room.at = Some(at));
        }
    }
    if room.shape.about().can_float {
        floats_ui(ui, cx, room);
    }
}

/// Either way the room stays near to where this seed has it, unless its links are to place it.
fn floats_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut floats = room.at.is_none();
    let switch = ui
        .checkbox(&mut floats, "Floats")
        .on_hover_text("Let each seed choose its origin.");
    if !switch.changed() {
        return;
    }
    let map = cx.level().size().area();
    let origin = drawn_origin(cx, room).unwrap_or(map.centre());
    let is_linked = links::linked_rooms(cx.level()).contains(&room.id);
    let nearby = Area::of(origin).grown(FLOATING_REACH).intersection(map);
    change(cx, room, move |room| {
        if floats {
            room.at = None;
            room.within = Some(nearby.into()).filter(|_| !is_linked);
        } else {
            room.at = Some(origin);
            room.within = None;
        }
    });
}

fn drawn_origin(cx: &ViewContext, room: &Room) -> Option<Cell> {
    let derived = cx.derived()?;
    let generated = &derived.report.generated;
    let index = generated.level.room_index(&room.id)?;
    generated.built(index).origin
}

fn within_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut within = room.within;
    if let Some(within) = &mut within {
        rectangle_ui(ui, within, cx.level().size());
    }
    let drag = ui
        .add(Button::new("Drag it out").selected(cx.tools().ranging))
        .on_hover_text("Drag a rectangle on the map.");
    if drag.clicked() {
        cx.run(Command::Tool(Tool::Room));
        cx.change_tools(|tools| tools.ranging = true);
    }
    let anywhere = ui
        .add(Button::new("Anywhere").selected(within.is_none()))
        .on_hover_text("Let it float over the whole map.");
    if anywhere.clicked() {
        within = None;
    }
    if within != room.within {
        change(cx, room, move |room| room.within = within);
    }
}

fn rectangle_ui(ui: &mut Ui, within: &mut Within, map: Size) {
    let Within(x, y, width, height) = within;
    widgets::number(ui, "Within x", x, 0..=map.width - 1);
    widgets::number(ui, "Within y", y, 0..=map.height - 1);
    ui.weak("top left");
    ui.end_row();
    widgets::number(ui, "Within width", width, 1..=map.width as u32);
    widgets::number(ui, "Within height", height, 1..=map.height as u32);
    ui.weak("size");
    ui.end_row();
}

fn margin_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut margin = room.margin;
    if widgets::number(ui, "Margin", &mut margin, 0..=Room::MAX_MARGIN) {
        change(cx, room, move |room| room.margin = margin);
    }
}

fn gate_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let mut gate = room.gate.clone();
    let mut is_gated = gate.is_some();
    let switch = ui
        .checkbox(&mut is_gated, "On all its doors")
        .on_hover_text("Give every door of this room one kind.");
    if switch.changed() {
        gate = is_gated.then_some(DoorKind::Door);
    }
    if let Some(kind) = &mut gate {
        ui.end_row();
        kinds::gate_ui(ui, kind, cx.level());
    }
    if gate != room.gate {
        change(cx, room, move |room| room.gate = gate);
    }
}

fn seed_ui(ui: &mut Ui, cx: &ViewContext, room: &Room) {
    let Some(mut seed) = room.seed else {
        return;
    };
    let tip = "It grows from this, whatever the level's seed is.";
    field(ui, "Own seed", tip, |ui| {
        if widgets::number(ui, "Room seed", &mut seed, 0..=u32::MAX) {
            change(cx, room, move |room| room.seed = Some(seed));
        }
    });
}

fn id_ui(ui: &mut Ui, cx: &ViewContext, room: &Room, input: Id) {
    let width = ui.available_width() - 12.0;
    let Some(typed) = widgets::whole_text(ui, "Room id", input, &room.id, width) else {
        return;
    };
    let id = Text::from(typed);
    let ids = [(room.id.clone(), id.clone())].into_iter().collect();
    cx.edit_and_pick("Change room id", How::Commit, move |level| {
        references::change_ids(level, &ids);
        Picked::Room(id)
    });
}
