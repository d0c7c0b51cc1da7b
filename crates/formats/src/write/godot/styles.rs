//! The looks of an artist's layers, and the labels of text objects.

use std::io::{self, Write};

use super::scene::Scene;
use super::values::quoted;
use hedgerow_art::export::engine::{LayerNotes, Value, font_settings};
use hedgerow_core::grid::Point;
use hedgerow_core::level::{Font, Rgba};

fn colour(Rgba(channels): Rgba, opacity: f64) -> String {
    let [red, green, blue, alpha] = channels.map(|channel| f64::from(channel) / 255.0);
    format!("Color({red}, {green}, {blue}, {})", alpha * opacity)
}

impl<W: Write> Scene<'_, W> {
    pub fn modulate(&mut self, opacity: f64, notes: &LayerNotes) -> io::Result<()> {
        let tint = notes.style().and_then(|style| style.tint);
        if opacity < 1.0 || tint.is_some() {
            let tint = colour(tint.unwrap_or(Rgba::WHITE), opacity);
            writeln!(self.out, "modulate = {tint}")?;
        }
        Ok(())
    }

    pub fn layer_metadata(&mut self, notes: &LayerNotes) -> io::Result<()> {
        for (name, value) in notes.settings() {
            self.meta(name, &value)?;
        }
        self.all_meta(notes.properties(), &|_| String::new())
    }

    /// Its parent stands in the middle of the box. A face is a file in Godot, so the family and the style are metadata.
    pub fn label(&mut self, parent: &str, font: &Font, size: Point) -> io::Result<()> {
        self.node("Label", "Label", parent, None)?;
        let (x, y) = (size.x / 2.0, size.y / 2.0);
        let out = &mut self.out;
        writeln!(out, "offset_left = {}\noffset_top = {}", -x, -y)?;
        writeln!(out, "offset_right = {x}\noffset_bottom = {y}")?;
        let ink = colour(font.colour.unwrap_or(Rgba([0, 0, 0, u8::MAX])), 1.0);
        writeln!(out, "theme_override_colors/font_color = {ink}")?;
        writeln!(
            out,
            "theme_override_font_sizes/font_size = {}",
            font.size.round().max(1.0)
        )?;
        writeln!(
            out,
            "text = {}",
            quoted(font.words.as_deref().unwrap_or_default())
        )?;
        for (axis, word) in [("horizontal", &font.halign), ("vertical", &font.valign)] {
            let alignment = match word.as_deref() {
                Some("center") => 1,
                Some("right" | "bottom") => 2,
                Some("justify") => 3,
                _ => 0,
            };
            writeln!(out, "{axis}_alignment = {alignment}")?;
        }
        if font.wrap {
            const AT_WORDS: u8 = 3;
            writeln!(out, "autowrap_mode = {AT_WORDS}")?;
        }
        self.meta(
            "font",
            &Value::Class {
                of: "",
                members: font_settings(font),
            },
        )
    }
}
