use crate::grid::Side;

/// The sprites that a plan can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlanSprite {
    Grass,
    Flower,
    EdgeN,
    EdgeS,
    EdgeW,
    EdgeE,
    CornerNw,
    CornerNe,
    CornerSw,
    CornerSe,
    InnerWn,
    InnerEn,
    InnerWs,
    InnerEs,
    MouthUp,
    MouthDown,
    MouthLeft,
    MouthRight,
}

impl PlanSprite {
    pub const NAMES: [&str; 18] = [
        "grass",
        "flower",
        "edge_n",
        "edge_s",
        "edge_w",
        "edge_e",
        "corner_nw",
        "corner_ne",
        "corner_sw",
        "corner_se",
        "inner_wn",
        "inner_en",
        "inner_ws",
        "inner_es",
        "mouth_up",
        "mouth_down",
        "mouth_left",
        "mouth_right",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn mouth(side: Side) -> Self {
        [
            Self::MouthUp,
            Self::MouthDown,
            Self::MouthLeft,
            Self::MouthRight,
        ][side as usize]
    }
}
