//! The layers of a theme, their groups, and the cards of their rules, all of which drag into order.
//!
//! What stands higher in the list is drawn over what stands lower, and is tried before it.

use std::collections::BTreeMap;

use egui::{Align2, DragAndDrop, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, vec2};

use super::card_parts::{ICON_SIDE, corner_button, remarks, scroll_under_a_drag, since, switch};
use crate::editor::commands::{Command, EditCommand, ThemeCommand, ViewContext};
use crate::editor::panels::tile_rules::{CARD_HEIGHT, CARD_MARGIN, rule_name};
use crate::editor::widgets::{self, icons, style};
use hedgerow_art::rules::{RulePlace, Rulebook};
use hedgerow_core::level::Text;
use hedgerow_core::words::count;
use hedgerow_document::document::theme::{ThemePick, edits};
use hedgerow_document::live::RuleUses;
use hedgerow_document::open_level::OpenTheme;

const HEADING_HEIGHT: f32 = 23.0;
const INDENT: f32 = 10.0;

#[derive(Default)]
pub struct Cards {
    /// Whether each layer or group is folded, by its name, once the user has said.
    folded: BTreeMap<(Text, Option<Text>), bool>,
    /// Whether what is picked is to be scrolled into view.
    reveals_pick: bool,
}

/// The list in one frame.
struct List<'a> {
    cx: &'a ViewContext<'a>,
    book: &'a Rulebook,
    picked: &'a ThemePick,
    uses: Option<&'a RuleUses>,
    cards: &'a mut Cards,
}

impl Cards {
    pub fn reveal(&mut self, book: &Rulebook, picked: &ThemePick) {
        self.reveals_pick = true;
        let (layer, group) = match *picked {
            ThemePick::Group { layer, .. } => (layer, None),
            _ => match picked.rule_id().and_then(|id| book.place_of(id)) {
                Some(place) => (place.layer, Some(place.group)),
                None => return,
            },
        };
        let layer = &book.layers[layer];
        for group in [None, group.map(|group| layer.groups[group].name.clone())] {
            self.folded.insert((layer.look.name.clone(), group), false);
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        theme: &OpenTheme,
        uses: Option<&RuleUses>,
    ) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            cx.button_ui(ui, Command::Theme(ThemeCommand::NewRule), "+ Rule");
            cx.button_ui(ui, Command::Theme(ThemeCommand::NewGroup), "+ Group");
            cx.button_ui(ui, Command::Theme(ThemeCommand::NewLayer), "+ Layer");
        });
        if theme.book().layers.is_empty() {
            let text = "This theme has no rules yet. Add a tileset and a first layer: its tiles are drawn over the theme's own art.";
            return widgets::hint(ui, text);
        }
        let mut list = List {
            cx,
            book: theme.book(),
            picked: theme.picked(),
            uses,
            cards: self,
        };
        ScrollArea::vertical()
            .id_salt("cards")
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for layer in (0..list.book.layers.len()).rev() {
                    list.layer_ui(ui, layer);
                }
                scroll_under_a_drag(ui);
            });
        self.reveals_pick = false;
    }
}

impl List<'_> {
    fn is_picked(&self, item: &ThemePick) -> bool {
        item == self.picked
            || item
                .rule_id()
                .is_some_and(|id| self.picked.rule_id() == Some(id))
    }

    /// A row that picks an item and drags it. None if it is out of view.
    fn row_ui(
        &self,
        ui: &mut Ui,
        item: &ThemePick,
        (indent, height): (f32, f32),
        name: impl Fn() -> String,
    ) -> Option<Response> {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width() - 6.0, height));
        let rect = whole.with_min_x(whole.left() + indent);
        let is_picked = self.is_picked(item);
        if is_picked && self.cards.reveals_pick {
            ui.scroll_to_rect_animation(
                rect.expand(4.0),
                None,
                egui::style::ScrollAnimation::none(),
            );
        }
        if !ui.is_rect_visible(rect) {
            return None;
        }
        let response = ui.interact(
            rect,
            ui.scope_id().with(format!("{item:?}")),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| {
            egui::WidgetInfo::selected(egui::Role::Button, true, is_picked, name())
        });
        let visuals = ui.visuals();
        if response.hovered() || response.dragged() {
            ui.painter()
                .rect_filled(rect, 4, visuals.widgets.inactive.bg_fill);
        } else if item.rule_id().is_some() {
            ui.painter().rect_filled(rect, 4, visuals.extreme_bg_color);
        }
        if is_picked {
            ui.painter()
                .rect_stroke(rect, 4, (1.5, style::picked(ui)), StrokeKind::Inside);
        }
        if !is_picked
            && (response.clicked() || response.secondary_clicked() || response.drag_started())
        {
            self.cx.pick_in_theme(item.clone());
        }
        response.dnd_set_drag_payload(item.clone());
        response.context_menu(|ui| {
            for command in [
                ThemeCommand::NewRule,
                ThemeCommand::DuplicateRule,
                ThemeCommand::NewGroup,
            ] {
                self.cx.item_ui(ui, Command::Theme(command));
            }
            self.cx.item_ui(ui, Command::Edit(EditCommand::Delete));
        });
        Some(response)
    }

    /// Takes what is dropped on a part of the list. `place` is given what is dragged, and whether it is over the upper
    /// half. It answers where that would go, and whether a line at the top shows it, rather than one at the bottom.
    fn follow_drop(
        &self,
        ui: &Ui,
        rect: Rect,
        place: impl Fn(&ThemePick, bool) -> Option<(RulePlace, bool)>,
    ) {
        let Some(dragged) = DragAndDrop::payload::<ThemePick>(ui.ctx()) else {
            return;
        };
        let target = rect.expand2(vec2(0.0, 1.0)).intersect(ui.clip_rect());
        let Some(pointer) = ui
            .ctx()
            .pointer_latest_pos()
            .filter(|&at| target.contains(at))
        else {
            return;
        };
        let Some((to, is_at_top)) = place(&dragged, pointer.y < rect.center().y) else {
            return;
        };
        let y = if is_at_top {
            rect.top() - 1.0
        } else {
            rect.bottom() + 1.0
        };
        ui.painter()
            .hline(rect.x_range(), y, (2.5, style::good(ui)));
        if ui.input(|input| input.pointer.any_released()) {
            DragAndDrop::clear_payload(ui.ctx());
            let moved = ThemePick::clone(&dragged);
            self.cx.edit_rules("Reorder", move |book, picked| {
                if moved.is_in(book) {
                    *picked = moved;
                    edits::move_to(book, picked, to);
                }
            });
        }
    }

    /// Paints the words of a heading, and folds it on a click. Returns whether it is unfolded.
    fn heading_ui(
        &mut self,
        ui: &Ui,
        row: Option<&Response>,
        (key, starts_folded): ((Text, Option<Text>), bool),
        remark: &str,
    ) -> bool {
        let is_folded = *self.cards.folded.get(&key).unwrap_or(&starts_folded);
        let Some(row) = row else { return !is_folded };
        let (name, size, colour) = match &key {
            (layer, None) => (layer, 14.0, ui.visuals().strong_text_color()),
            (_, Some(group)) => (group, 12.5, ui.visuals().text_color()),
        };
        let text = row.rect.shrink2(vec2(ICON_SIDE + 2.0, 0.0));
        let (left, right) = text.split_left_right_at_fraction(0.62);
        widgets::paint_line(ui.painter(), left, Align2::LEFT_CENTER, name, size, colour);
        widgets::paint_line(
            ui.painter(),
            right,
            Align2::RIGHT_CENTER,
            remark,
            11.0,
            ui.visuals().weak_text_color(),
        );
        let (icon, verb) = if is_folded {
            (icons::FOLDED, "Unfold")
        } else {
            (icons::UNFOLDED, "Fold")
        };
        let is_toggled = corner_button(
            ui,
            row,
            Align2::LEFT_CENTER,
            icon,
            &format!("{verb} {}", widgets::brief(name)),
        );
        if is_toggled || row.double_clicked() {
            self.cards.folded.insert(key, !is_folded);
        }
        !is_folded
    }

    fn layer_ui(&mut self, ui: &mut Ui, layer: usize) {
        let own = &self.book.layers[layer];
        let top = ui.cursor().top();
        let row = self.row_ui(ui, &ThemePick::Layer(layer), (0.0, HEADING_HEIGHT), || {
            format!("Layer {}", own.look.name)
        });
        let remark = if own.look.over { "over actors" } else { "" };
        let start = RulePlace {
            layer,
            group: 0,
            rule: 0,
        };
        if let Some(row) = &row {
            self.follow_drop(ui, row.rect, |dragged, _| {
                (!matches!(dragged, ThemePick::Layer(_))).then_some((start, false))
            });
        }
        if self.heading_ui(
            ui,
            row.as_ref(),
            ((own.look.name.clone(), None), false),
            remark,
        ) {
            for group in 0..own.groups.len() {
                self.group_ui(ui, RulePlace { group, ..start });
            }
        }
        // The list has the last layer first.
        self.follow_drop(ui, since(ui, top), |dragged, is_above| {
            let to = RulePlace {
                layer: layer + usize::from(is_above),
                ..start
            };
            matches!(dragged, ThemePick::Layer(_)).then_some((to, is_above))
        });
        ui.add_space(4.0);
    }

    fn group_ui(&mut self, ui: &mut Ui, start: RulePlace) {
        let RulePlace { layer, group, .. } = start;
        let own = &self.book.layers[layer].groups[group];
        let top = ui.cursor().top();
        let row = self.row_ui(
            ui,
            &ThemePick::Group { layer, group },
            (INDENT, HEADING_HEIGHT),
            || format!("Group {}", own.name),
        );
        if let Some(row) = &row {
            self.follow_drop(ui, row.rect, |dragged, _| {
                dragged.rule_id().map(|_| (start, false))
            });
            if switch(ui, row, own.is_active, &widgets::brief(&own.name)) {
                self.cx.edit_rules("Switch a group", move |book, _| {
                    if let Some(own) = book
                        .layers
                        .get_mut(layer)
                        .and_then(|own| own.groups.get_mut(group))
                    {
                        own.is_active ^= true;
                    }
                });
            }
        }
        let remark = match &own.tag {
            _ if !own.is_active => "off".to_owned(),
            Some(tag) => format!("in {tag}"),
            None => count(own.rules.len(), "rule"),
        };
        let key = (
            self.book.layers[layer].look.name.clone(),
            Some(own.name.clone()),
        );
        // Doors have a page of their own, and their many cards would bury the rules for the walls.
        let is_for_doors =
            !own.rules.is_empty() && own.rules.iter().all(|rule| rule.door.is_some());
        if self.heading_ui(ui, row.as_ref(), (key, is_for_doors), &remark) {
            for rule in 0..own.rules.len() {
                self.card_ui(ui, RulePlace { rule, ..start }, own.is_active);
            }
        }
        self.follow_drop(ui, since(ui, top), |dragged, is_above| {
            let to = RulePlace {
                group: group + usize::from(!is_above),
                ..start
            };
            matches!(dragged, ThemePick::Group { .. }).then_some((to, is_above))
        });
    }

    fn card_ui(&self, ui: &mut Ui, place: RulePlace, is_in_active_group: bool) {
        let rule = self.book.rule(place);
        let id = rule.id;
        let Some(card) = self.row_ui(ui, &ThemePick::rule(id), (INDENT, CARD_HEIGHT), || {
            rule_name(self.book, place)
        }) else {
            return;
        };
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(card.rect));
        if !(rule.is_active && is_in_active_group) {
            inside.multiply_opacity(0.45);
        }
        let room = card
            .rect
            .shrink(CARD_MARGIN)
            .with_max_x(card.rect.right() - ICON_SIDE);
        widgets::paint_rule(
            &inside,
            self.cx.theme().rule_tilesets(),
            rule,
            &remarks(rule, self.uses),
            room,
        );
        if switch(ui, &card, rule.is_active, "this rule") {
            self.cx.edit_rules("Switch a rule", move |book, _| {
                if let Some(rule) = edits::rule_mut(book, id) {
                    rule.is_active ^= true;
                }
            });
        }
        self.follow_drop(ui, card.rect, |dragged, is_above| {
            let to = RulePlace {
                rule: place.rule + usize::from(!is_above),
                ..place
            };
            dragged.rule_id().map(|_| (to, is_above))
        });
    }
}
