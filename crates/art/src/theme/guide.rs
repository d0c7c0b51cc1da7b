//! The picture that tells an artist which sprite is where on a new theme's sheet.

use super::description::{Description, NamedDrawings};
use super::{LETTER_HEIGHT, LETTER_WIDTH, Picture};
use hedgerow_core::store::{Error, Whole};

/// The side of a quarter in the guide.
const GUIDE_QUARTER: u32 = 10 * LETTER_WIDTH;

/// The sheet enlarged, with each drawing framed and named where it lies.
pub fn guide(description: &str, sheet: &[u8]) -> Result<Picture, Error> {
    const FRAME: u32 = 2;
    let description = Description::parse(description)?;
    let sheet = Picture::from_png(sheet)?;
    let enlarged = |side: u32| side * 2 * GUIDE_QUARTER / description.cell_px;
    let sheet = sheet.resized(enlarged(sheet.width), enlarged(sheet.height));
    let mut guide = Picture::filled(sheet.width, sheet.height, [34, 36, 44, 255]);
    for entry in description.entries() {
        let width = entry.quarters.0 * GUIDE_QUARTER - 2 * FRAME;
        let height = entry.quarters.1 * GUIDE_QUARTER - 2 * FRAME;
        for &Whole((x, y)) in entry.places {
            let left = x * GUIDE_QUARTER + FRAME;
            let top = y * GUIDE_QUARTER + FRAME;
            let mut card = Picture::filled(width, height, [128, 128, 128, 255]);
            card.draw(&sheet.cropped(left, top, width, height), 0, 0);
            label(&mut card, &entry);
            guide.draw(&card, left as i32, top as i32);
        }
    }
    Ok(guide)
}

fn label(card: &mut Picture, entry: &NamedDrawings) {
    let mut lines = Vec::new();
    for name in [&entry.name].into_iter().chain(&entry.piece) {
        if name.len() as u32 * LETTER_WIDTH <= card.width {
            lines.push(name.as_str());
        } else {
            lines.extend(name.split_inclusive(['_', '.']));
        }
    }
    for (line, y) in lines.iter().zip((0..).step_by(LETTER_HEIGHT as usize)) {
        let width = line.len() as u32 * LETTER_WIDTH + 2;
        let plate = Picture::filled(width, LETTER_HEIGHT, [16, 18, 28, 215]);
        card.draw(&plate, 0, y);
        card.write(line, 1, y, [240, 240, 230, 255]);
    }
}
