//! The sprites that a plan can name. Their names are part of the exports and of every theme.

use hedgerow_core::grid::Side;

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
    pub const ALL: [PlanSprite; 18] = [
        Self::Grass,
        Self::Flower,
        Self::EdgeN,
        Self::EdgeS,
        Self::EdgeW,
        Self::EdgeE,
        Self::CornerNw,
        Self::CornerNe,
        Self::CornerSw,
        Self::CornerSe,
        Self::InnerWn,
        Self::InnerEn,
        Self::InnerWs,
        Self::InnerEs,
        Self::MouthUp,
        Self::MouthDown,
        Self::MouthLeft,
        Self::MouthRight,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Grass => "grass",
            Self::Flower => "flower",
            Self::EdgeN => "edge_n",
            Self::EdgeS => "edge_s",
            Self::EdgeW => "edge_w",
            Self::EdgeE => "edge_e",
            Self::CornerNw => "corner_nw",
            Self::CornerNe => "corner_ne",
            Self::CornerSw => "corner_sw",
            Self::CornerSe => "corner_se",
            Self::InnerWn => "inner_wn",
            Self::InnerEn => "inner_en",
            Self::InnerWs => "inner_ws",
            Self::InnerEs => "inner_es",
            Self::MouthUp => "mouth_up",
            Self::MouthDown => "mouth_down",
            Self::MouthLeft => "mouth_left",
            Self::MouthRight => "mouth_right",
        }
    }

    pub fn mouth(side: Side) -> Self {
        match side {
            Side::Up => Self::MouthUp,
            Side::Down => Self::MouthDown,
            Side::Left => Self::MouthLeft,
            Side::Right => Self::MouthRight,
        }
    }
}
