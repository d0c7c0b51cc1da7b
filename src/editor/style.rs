//! Colours and spacing.

use egui::style::ScrollStyle;
use egui::{
    Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, ThemePreference, Ui, Visuals,
    vec2,
};

use super::preferences::{Appearance, Preferences};

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// These are drawn over the art, which is the same in light and dark.
pub const INK: Color32 = rgb(0x12141a);
pub const CHALK: Color32 = rgb(0xfafaf2);
pub const GOLD: Color32 = rgb(0xffd23f);
pub const SKY: Color32 = rgb(0x5cc8ff);
pub const ROSE: Color32 = rgb(0xff5470);
pub const SCALES: [f32; 6] = [0.8, 1.0, 1.25, 1.5, 1.75, 2.0];

/// The colour of what is well.
pub fn good(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        rgb(0x93cf6c)
    } else {
        rgb(0x2c6e1f)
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

fn visuals(theme: Theme) -> Visuals {
    let [
        panel,
        sunken,
        raised,
        hovered,
        line,
        text,
        strong,
        accent,
        on_accent,
        warning,
        error,
    ] = match theme {
        Theme::Dark => [
            0x22252b, 0x17191d, 0x33373f, 0x434852, 0x383c45, 0xd3d6d0, 0xffffff, 0x41702f,
            0xf4ffec, 0xf2b950, 0xff8080,
        ],
        Theme::Light => [
            0xf3f3ef, 0xffffff, 0xdfe0da, 0xcfd1c9, 0xcccdc6, 0x22251f, 0x000000, 0xb7dc9c,
            0x16330b, 0x9a5a00, 0xb3261e,
        ],
    }
    .map(rgb);
    let mut visuals = theme.default_visuals();
    (
        visuals.panel_fill,
        visuals.window_fill,
        visuals.extreme_bg_color,
    ) = (panel, panel, sunken);
    (visuals.warn_fg_color, visuals.error_fg_color) = (warning, error);
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (accent, on_accent);
    (visuals.window_stroke, visuals.slider_trailing_fill) = (Stroke::new(1.0, hovered), true);
    visuals.weak_text_color = Some(text.lerp_to_gamma(panel, 0.26));
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    (
        widgets.noninteractive.fg_stroke.color,
        widgets.noninteractive.bg_stroke.color,
    ) = (text, line);
    for (state, fill, ink) in [
        (&mut widgets.inactive, raised, text),
        (&mut widgets.hovered, hovered, strong),
        (&mut widgets.active, hovered, strong),
        (&mut widgets.open, raised, strong),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, ink);
        (state.corner_radius, state.expansion) = (CornerRadius::same(4), 0.0);
    }
    visuals
}

pub fn install(ctx: &Context, preferences: &Preferences) {
    [Theme::Dark, Theme::Light]
        .into_iter()
        .for_each(|theme| ctx.set_visuals_of(theme, visuals(theme)));
    ctx.all_styles_mut(|style| {
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (vec2(6.0, 5.0), vec2(7.0, 2.0));
        style.spacing.interact_size = vec2(36.0, 21.0);
        // A bar that shows at rest says that there is more.
        style.spacing.scroll = ScrollStyle {
            floating_width: 4.0,
            dormant_handle_opacity: 0.45,
            foreground_color: true,
            ..ScrollStyle::thin()
        };
        (
            style.interaction.selectable_labels,
            style.interaction.tooltip_delay,
        ) = (false, 0.35);
        style
            .text_styles
            .insert(TextStyle::Small, FontId::proportional(11.0));
        style
            .text_styles
            .insert(TextStyle::Heading, FontId::proportional(17.0));
    });
    ctx.options_mut(|options| {
        // These keys zoom the map, and closing goes through the command table.
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
        // A field must hear that it is left before the press that leaves it picks something else.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    ctx.set_theme(match preferences.appearance {
        Appearance::Dark => ThemePreference::Dark,
        Appearance::Light => ThemePreference::Light,
        Appearance::System => ThemePreference::System,
    });
    ctx.set_zoom_factor(preferences.scale.clamp(SCALES[0], SCALES[SCALES.len() - 1]));
}
