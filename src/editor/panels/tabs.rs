//! The row of open levels, beside the menus.

use egui::{Button, PointerButton, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2};

use crate::editor::commands::{Action, Command, FileCommand, ViewContext};
use crate::editor::widgets::{self, icons, style};
use hedgerow_document::open_level::TabId;

const CLOSE_SIDE: f32 = 16.0;
const LONGEST_NAME: usize = 28;

/// What a tab shows of its level.
pub struct TabLabel {
    pub id: TabId,
    pub name: String,
    pub path: Option<String>,
    pub is_unsaved: bool,
    /// Whether the level has a question that waits for it to be in view.
    pub is_asking: bool,
    pub is_active: bool,
}

/// `reveals` scrolls the active tab into view.
pub fn tabs_ui(ui: &mut Ui, cx: &ViewContext, tabs: &[TabLabel], reveals: bool) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal()
        .max_width(ui.available_width() - 26.0)
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
        .animated(false)
        .show(ui, |ui| {
            for tab in tabs {
                let rect = ui.push_id(tab.id, |ui| tab_ui(ui, cx, tab)).inner;
                if tab.is_active && reveals {
                    ui.scroll_to_rect(rect, None);
                }
            }
        });
    cx.icon_ui(ui, Command::File(FileCommand::New), icons::PLUS, 21.0);
}

fn tab_ui(ui: &mut Ui, cx: &ViewContext, tab: &TabLabel) -> Rect {
    let mut name: String = widgets::brief(&tab.name)
        .chars()
        .take(LONGEST_NAME)
        .collect();
    if tab.name.chars().count() > LONGEST_NAME {
        name.push('…');
    }
    let mark = if tab.is_unsaved { "*" } else { "" };
    let mut text = RichText::new(format!("{mark}{name}"));
    if tab.is_asking && !tab.is_active {
        text = text.italics().color(ui.visuals().warn_fg_color);
    } else if tab.is_active {
        text = text.strong();
    }
    let room_to_close =
        egui::AtomExt::atom_size(egui::Atom::default(), vec2(CLOSE_SIDE - 6.0, 0.0));
    let button = Button::new((text, room_to_close))
        .frame_when_inactive(tab.is_active)
        .wrap_mode(egui::TextWrapMode::Extend);
    let response = ui
        .add(button)
        .accessible_name(format!("Tab {}", tab.name))
        .on_hover_text(tab.path.as_deref().unwrap_or("This level has no file yet."));
    let rect = response.rect;
    if tab.is_active {
        ui.painter().hline(
            rect.x_range().shrink(2.0),
            rect.bottom() - 1.0,
            (2.0, style::good(ui)),
        );
    }
    if response.clicked() {
        cx.send(Action::SwitchTab(tab.id));
    }
    if close_ui(ui, cx, tab, rect) || response.clicked_by(PointerButton::Middle) {
        cx.send(Action::CloseTab(tab.id));
    }
    rect
}

/// Returns whether it is clicked.
fn close_ui(ui: &mut Ui, cx: &ViewContext, tab: &TabLabel, within: Rect) -> bool {
    let middle = within.right_center() - vec2(CLOSE_SIDE / 2.0 + 3.0, 0.0);
    let rect = Rect::from_center_size(middle, Vec2::splat(CLOSE_SIDE));
    let response = ui.interact(rect, ui.scope_id().with("close"), Sense::CLICK);
    let name = format!("Close {}", tab.name);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    let colour = if response.hovered() {
        ui.painter()
            .rect_filled(rect, 3, ui.visuals().widgets.hovered.bg_fill);
        ui.visuals().strong_text_color()
    } else {
        ui.visuals().weak_text_color()
    };
    icons::CROSS.paint(ui.painter(), rect.shrink(3.0), colour);
    let tip = match cx
        .keymap
        .first(ui.ctx(), Command::File(FileCommand::CloseTab))
    {
        Some(key) => format!("Close this level  ({key})"),
        None => "Close this level".to_owned(),
    };
    response.on_hover_text(tip).clicked()
}
