//! Sets how thick the walls are that the seed leaves.

use hedgerow_core::level::{Level, MAX_WALL_THICKNESS};

/// The thickness is across and down. One that a level cannot have becomes the nearest that it can, since it may have
/// been measured in an example map.
pub fn set_thickness(level: &mut Level, (across, down): (u32, u32)) {
    let allowed = |cells: u32| cells.clamp(1, MAX_WALL_THICKNESS);
    level.settings.wall_thickness = (allowed(across), allowed(down));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Template;
    use hedgerow_testing::blank;

    #[test]
    fn a_thickness_is_held_to_its_limits_saved_and_passed_on_to_the_next_floor() {
        let mut level = blank(9, 9, "");
        assert!(!level.to_text().contains("wall_thickness"));
        set_thickness(&mut level, (0, 30));
        let saved: Level = level.to_text().parse().unwrap();
        assert_eq!(saved.settings.wall_thickness, (1, 8));
        assert_eq!(
            Template::floor_after(&saved).settings.wall_thickness,
            (1, 8)
        );
    }
}
