//! Colours and spacing, in a dark and a light appearance.

use egui::style::ScrollStyle;
use egui::{
    Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, ThemePreference, Ui, Visuals,
    vec2,
};

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// These are drawn over the art, which is the same in light and dark.
pub const INK: Color32 = rgb(0x12141a);
pub const CHALK: Color32 = rgb(0xfafaf2);
pub const GOLD: Color32 = rgb(0xffd23f);
pub const SKY: Color32 = rgb(0x5cc8ff);
pub const MINT: Color32 = rgb(0x7df0b4);
pub const ROSE: Color32 = rgb(0xff5470);
/// What a seed could choose.
pub const LILAC: Color32 = rgb(0xc39bff);
pub const SCALES: [f32; 6] = [0.8, 1.0, 1.25, 1.5, 1.75, 2.0];

/// The colour of what is well.
pub fn good(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        rgb(0x93cf6c)
    } else {
        rgb(0x2c6e1f)
    }
}

/// The rim of what is picked, off the map.
pub fn picked(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        GOLD
    } else {
        rgb(0xa86a00)
    }
}

/// What a seed chooses, off the map.
pub fn chosen(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        LILAC
    } else {
        rgb(0x6334b0)
    }
}

/// What lies around the map.
pub fn backdrop(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        rgb(0x14161a)
    } else {
        rgb(0xc9cbc6)
    }
}

/// A colour for each number, unlike those of the numbers near it.
pub fn hue(number: usize) -> Color32 {
    let hue = (number as u32).wrapping_mul(0x9e37_79b9) as f32 / u32::MAX as f32;
    egui::ecolor::HsvaGamma {
        h: hue,
        s: 0.55,
        v: 0.95,
        a: 1.0,
    }
    .into()
}

/// From dark blue to bright yellow, rising in lightness all the way.
pub fn ramp(fraction: f32) -> Color32 {
    const STOPS: [Color32; 5] = [
        rgb(0x2b1a66),
        rgb(0x8a2a86),
        rgb(0xdd4b5c),
        rgb(0xf99a2e),
        rgb(0xf7f575),
    ];
    let place = fraction.clamp(0.0, 1.0) * 4.0;
    let stop = (place as usize).min(3);
    STOPS[stop].lerp_to_gamma(STOPS[stop + 1], place - stop as f32)
}

/// The colours of one appearance.
struct Palette {
    panel: Color32,
    sunken: Color32,
    raised: Color32,
    hovered: Color32,
    line: Color32,
    text: Color32,
    strong_text: Color32,
    accent: Color32,
    text_on_accent: Color32,
    warning: Color32,
    error: Color32,
}

const DARK: Palette = Palette {
    panel: rgb(0x22252b),
    sunken: rgb(0x17191d),
    raised: rgb(0x33373f),
    hovered: rgb(0x434852),
    line: rgb(0x383c45),
    text: rgb(0xd3d6d0),
    strong_text: rgb(0xffffff),
    accent: rgb(0x41702f),
    text_on_accent: rgb(0xf4ffec),
    warning: rgb(0xf2b950),
    error: rgb(0xff8080),
};

const LIGHT: Palette = Palette {
    panel: rgb(0xf3f3ef),
    sunken: rgb(0xffffff),
    raised: rgb(0xdfe0da),
    hovered: rgb(0xcfd1c9),
    line: rgb(0xcccdc6),
    text: rgb(0x22251f),
    strong_text: rgb(0x000000),
    accent: rgb(0xb7dc9c),
    text_on_accent: rgb(0x16330b),
    warning: rgb(0x9a5a00),
    error: rgb(0xb3261e),
};

fn visuals(theme: Theme, palette: &Palette) -> Visuals {
    let mut visuals = theme.default_visuals();
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.hovered);
    visuals.extreme_bg_color = palette.sunken;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.accent;
    visuals.selection.stroke.color = palette.text_on_accent;
    visuals.slider_trailing_fill = true;
    visuals.weak_text_color = Some(palette.text.lerp_to_gamma(palette.panel, 0.26));
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = palette.text;
    widgets.noninteractive.bg_stroke.color = palette.line;
    for (state, fill, text) in [
        (&mut widgets.inactive, palette.raised, palette.text),
        (&mut widgets.hovered, palette.hovered, palette.strong_text),
        (&mut widgets.active, palette.hovered, palette.strong_text),
        (&mut widgets.open, palette.raised, palette.strong_text),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.fg_stroke.color = text;
        state.corner_radius = CornerRadius::same(4);
        state.expansion = 0.0;
    }
    visuals
}

fn set_measures(style: &mut egui::Style) {
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size = vec2(36.0, 21.0);
    // A bar that shows at rest says that there is more.
    style.spacing.scroll = ScrollStyle {
        floating_width: 4.0,
        dormant_handle_opacity: 0.45,
        foreground_color: true,
        ..ScrollStyle::thin()
    };
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    let fonts = &mut style.text_styles;
    fonts.insert(TextStyle::Small, FontId::proportional(11.0));
    fonts.insert(TextStyle::Heading, FontId::proportional(17.0));
}

pub fn install(ctx: &Context, theme: ThemePreference, scale: f32) {
    ctx.set_visuals_of(Theme::Dark, visuals(Theme::Dark, &DARK));
    ctx.set_visuals_of(Theme::Light, visuals(Theme::Light, &LIGHT));
    ctx.all_styles_mut(set_measures);
    ctx.options_mut(|options| {
        // These keys zoom the map, and closing goes through the command table.
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
        // A field must hear that it is left before the press that leaves it picks something else.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    ctx.set_theme(theme);
    ctx.set_zoom_factor(scale.clamp(SCALES[0], SCALES[SCALES.len() - 1]));
}
