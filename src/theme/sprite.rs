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
    RoofBlast "roof_blast"
    ShadowN "shadow_n" ShadowNStart "shadow_n_start" ShadowW "shadow_w" ShadowWStart "shadow_w_start"
    ShadowInner "shadow_inner" ShadowCorner "shadow_corner"
    Floor "floor"
    MouthUpBlast "mouth_up_blast" MouthDownBlast "mouth_down_blast"
    MouthLeftBlast "mouth_left_blast" MouthRightBlast "mouth_right_blast"
    Post "post" JointV "joint_v" JointH "joint_h"
    PartitionV "partition_v" PartitionH "partition_h" ArchwayV "archway_v" ArchwayH "archway_h"
    DoorV "door_v" DoorH "door_h" DoorOpenV "door_open_v" DoorOpenH "door_open_h"
    LockedV "locked_v" LockedH "locked_h" SecretOpenV "secret_open_v" SecretOpenH "secret_open_h"
    Start "start" Exit "exit" Key "key" Custom "custom" Chest "chest"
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
        if self < Sprite::MouthUp || (Sprite::RoofBlast..Sprite::Floor).contains(&self) {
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
}

impl From<PlanSprite> for Sprite {
    fn from(sprite: PlanSprite) -> Self {
        Self::ALL[sprite as usize]
    }
}
