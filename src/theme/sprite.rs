//! The names of the drawings that lie on the grid of quarters.

use crate::grid::Side;
use crate::tiling::PlanSprite;

macro_rules! sprites {
    ($($sprite:ident $name:literal)*) => {
        /// Everything that can be drawn. The sprites of a plan come first, in their own order, and hints come last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Sprite { $($sprite,)* }

        impl Sprite {
            pub const ALL: &[Sprite] = &[$(Sprite::$sprite,)*];

            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

sprites! {
    Grass "grass" Flower "flower"
    EdgeN "edge_n" EdgeS "edge_s" EdgeW "edge_w" EdgeE "edge_e"
    CornerNw "corner_nw" CornerNe "corner_ne" CornerSw "corner_sw" CornerSe "corner_se"
    InnerWn "inner_wn" InnerEn "inner_en" InnerWs "inner_ws" InnerEs "inner_es"
    MouthUp "mouth_up" MouthDown "mouth_down" MouthLeft "mouth_left" MouthRight "mouth_right"
    GrassNear "grass_near" RoofBlast "roof_blast"
    ShadowN "shadow_n" ShadowNStart "shadow_n_start" ShadowW "shadow_w" ShadowWStart "shadow_w_start"
    ShadowInner "shadow_inner" ShadowCorner "shadow_corner"
    Floor "floor"
    MouthUpBlast "mouth_up_blast" MouthDownBlast "mouth_down_blast"
    MouthLeftBlast "mouth_left_blast" MouthRightBlast "mouth_right_blast"
    Post "post" JointV "joint_v" JointH "joint_h" JambV "jamb_v" JambH "jamb_h"
    PartitionV "partition_v" PartitionH "partition_h"
    ArchwayV "archway_v" ArchwayH "archway_h" ArchwayVFirst "archway_v_first" ArchwayHFirst "archway_h_first"
    ArchwayVMiddle "archway_v_middle" ArchwayHMiddle "archway_h_middle" ArchwayVLast "archway_v_last" ArchwayHLast "archway_h_last"
    DoorV "door_v" DoorH "door_h" DoorVFirst "door_v_first" DoorHFirst "door_h_first"
    DoorVMiddle "door_v_middle" DoorHMiddle "door_h_middle" DoorVLast "door_v_last" DoorHLast "door_h_last"
    DoorOpenV "door_open_v" DoorOpenH "door_open_h" DoorOpenVFirst "door_open_v_first" DoorOpenHFirst "door_open_h_first"
    DoorOpenVMiddle "door_open_v_middle" DoorOpenHMiddle "door_open_h_middle" DoorOpenVLast "door_open_v_last" DoorOpenHLast "door_open_h_last"
    LockedV "locked_v" LockedH "locked_h" LockedVFirst "locked_v_first" LockedHFirst "locked_h_first"
    LockedVMiddle "locked_v_middle" LockedHMiddle "locked_h_middle" LockedVLast "locked_v_last" LockedHLast "locked_h_last"
    GrilleV "grille_v" GrilleH "grille_h" GrilleVFirst "grille_v_first" GrilleHFirst "grille_h_first"
    GrilleVMiddle "grille_v_middle" GrilleHMiddle "grille_h_middle" GrilleVLast "grille_v_last" GrilleHLast "grille_h_last"
    SecretOpenV "secret_open_v" SecretOpenH "secret_open_h" SecretOpenVFirst "secret_open_v_first" SecretOpenHFirst "secret_open_h_first"
    SecretOpenVMiddle "secret_open_v_middle" SecretOpenHMiddle "secret_open_h_middle" SecretOpenVLast "secret_open_v_last" SecretOpenHLast "secret_open_h_last"
    OneWayUp "one_way_up" OneWayDown "one_way_down" OneWayLeft "one_way_left" OneWayRight "one_way_right"
    LeverUp "lever_up" LeverDown "lever_down" LeverLeft "lever_left" LeverRight "lever_right"
    SmallLock "small_lock" NamedLock "named_lock"
    Start "start" Exit "exit" Key "key" NamedKey "named_key" SmallKey "small_key" Custom "custom" Chest "chest"
    PlayerUp "player_up" PlayerDown "player_down" PlayerLeft "player_left" PlayerRight "player_right"
    PlayerOutline "player_outline"
    RatUp "rat_up" RatDown "rat_down" RatLeft "rat_left" RatRight "rat_right"
    Bomb "bomb" Blast "blast" Blood "blood"
    HintWall "hint_wall" HintFloor "hint_floor" HintTunnel "hint_tunnel" HintSecret "hint_secret"
}

impl Sprite {
    /// The sprites that a theme can draw. The editor's hints are the same in all themes.
    pub fn themed() -> impl Iterator<Item = Sprite> + Clone {
        Self::ALL
            .iter()
            .copied()
            .take_while(|&sprite| sprite < Sprite::HintWall)
    }

    /// Its width and height in quarters.
    pub fn quarters(self) -> u32 {
        if self < Sprite::MouthUp || (Sprite::GrassNear..Sprite::Floor).contains(&self) {
            1
        } else {
            2
        }
    }

    /// From the first of four sprites, the one for a side.
    pub fn facing(self, side: Side) -> Sprite {
        Self::ALL[self as usize + side as usize]
    }

    /// From the sprite for a line that runs up and down, the one for a line that may run left to right.
    pub fn turned(self, left_to_right: bool) -> Sprite {
        Self::ALL[self as usize + usize::from(left_to_right)]
    }

    /// From the sprite of a door one cell wide, the one for a part of a wider door.
    pub fn part(self, part: DoorPart) -> Sprite {
        let steps = match part {
            DoorPart::Whole => 0,
            DoorPart::First => 1,
            DoorPart::Middle => 2,
            DoorPart::Last => 3,
        };
        Self::ALL[self as usize + 2 * steps]
    }

    /// The sprite that this one refines, and which stands in for it in a theme that draws only that.
    pub(super) fn plainer(self) -> Option<Sprite> {
        match self {
            Sprite::GrassNear => return Some(Sprite::Grass),
            Sprite::JambV => return Some(Sprite::JointV),
            Sprite::JambH => return Some(Sprite::JointH),
            Sprite::NamedKey => return Some(Sprite::Key),
            _ => {}
        }
        let name = self.name();
        let endings = ["_first", "_middle", "_last"];
        let whole = endings.iter().find_map(|end| name.strip_suffix(end))?;
        Self::themed().find(|sprite| sprite.name() == whole)
    }
}

/// Which of a door's edges a sprite is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorPart {
    Whole,
    First,
    Middle,
    Last,
}

impl DoorPart {
    pub fn of(place: i32, width: i32) -> Self {
        match (place == 0, place == width - 1) {
            (true, true) => DoorPart::Whole,
            (true, false) => DoorPart::First,
            (false, false) => DoorPart::Middle,
            (false, true) => DoorPart::Last,
        }
    }
}

impl From<PlanSprite> for Sprite {
    fn from(sprite: PlanSprite) -> Self {
        Self::ALL[sprite as usize]
    }
}
