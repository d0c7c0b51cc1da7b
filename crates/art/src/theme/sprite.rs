//! The names of the drawings that lie on the grid of quarters.

use crate::rules::DoorPart;
use crate::tiling::PlanSprite;
use hedgerow_core::grid::Side;

macro_rules! sprites {
    ($($sprite:ident $name:literal)*) => {
        /// Everything that can be drawn. Its number is its place in [`Sprite::ALL`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Sprite { $($sprite,)* }

        impl Sprite {
            pub const ALL: &[Sprite] = &[$(Sprite::$sprite,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Sprite::$sprite => $name,)*
                }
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
    /// The sprites that a theme can draw.
    pub fn themed() -> impl Iterator<Item = Sprite> + Clone {
        Self::ALL.iter().copied().filter(|sprite| !sprite.is_hint())
    }

    /// The editor's hints are the same in all themes.
    pub(super) fn is_hint(self) -> bool {
        use Sprite::*;
        matches!(self, HintWall | HintFloor | HintTunnel | HintSecret)
    }

    /// Its width and height in quarters.
    pub fn quarters(self) -> u32 {
        use Sprite::*;
        match self {
            Grass | GrassNear | Flower | RoofBlast => 1,
            EdgeN | EdgeS | EdgeW | EdgeE => 1,
            CornerNw | CornerNe | CornerSw | CornerSe => 1,
            InnerWn | InnerEn | InnerWs | InnerEs => 1,
            ShadowN | ShadowNStart | ShadowW | ShadowWStart | ShadowInner | ShadowCorner => 1,
            _ => 2,
        }
    }

    /// From a sprite that faces up, the one that faces a side. Any other stays as it is.
    pub fn facing(self, side: Side) -> Sprite {
        use Sprite::*;
        let [up, down, left, right] = match self {
            MouthUp => [MouthUp, MouthDown, MouthLeft, MouthRight],
            MouthUpBlast => [
                MouthUpBlast,
                MouthDownBlast,
                MouthLeftBlast,
                MouthRightBlast,
            ],
            OneWayUp => [OneWayUp, OneWayDown, OneWayLeft, OneWayRight],
            LeverUp => [LeverUp, LeverDown, LeverLeft, LeverRight],
            PlayerUp => [PlayerUp, PlayerDown, PlayerLeft, PlayerRight],
            RatUp => [RatUp, RatDown, RatLeft, RatRight],
            _ => return self,
        };
        match side {
            Side::Up => up,
            Side::Down => down,
            Side::Left => left,
            Side::Right => right,
        }
    }

    /// From the sprite for a line that runs up and down, the one for a line that may run left to right.
    pub fn turned(self, left_to_right: bool) -> Sprite {
        use Sprite::*;
        if !left_to_right {
            return self;
        }
        match self {
            JointV => JointH,
            JambV => JambH,
            PartitionV => PartitionH,
            ArchwayV => ArchwayH,
            ArchwayVFirst => ArchwayHFirst,
            ArchwayVMiddle => ArchwayHMiddle,
            ArchwayVLast => ArchwayHLast,
            DoorV => DoorH,
            DoorVFirst => DoorHFirst,
            DoorVMiddle => DoorHMiddle,
            DoorVLast => DoorHLast,
            DoorOpenV => DoorOpenH,
            DoorOpenVFirst => DoorOpenHFirst,
            DoorOpenVMiddle => DoorOpenHMiddle,
            DoorOpenVLast => DoorOpenHLast,
            LockedV => LockedH,
            LockedVFirst => LockedHFirst,
            LockedVMiddle => LockedHMiddle,
            LockedVLast => LockedHLast,
            GrilleV => GrilleH,
            GrilleVFirst => GrilleHFirst,
            GrilleVMiddle => GrilleHMiddle,
            GrilleVLast => GrilleHLast,
            SecretOpenV => SecretOpenH,
            SecretOpenVFirst => SecretOpenHFirst,
            SecretOpenVMiddle => SecretOpenHMiddle,
            SecretOpenVLast => SecretOpenHLast,
            _ => self,
        }
    }

    /// From the sprite of a door one cell wide, the one for a part of a wider door. Any other stays as it is.
    pub fn part(self, part: DoorPart) -> Sprite {
        use Sprite::*;
        let [first, middle, last] = match self {
            ArchwayV => [ArchwayVFirst, ArchwayVMiddle, ArchwayVLast],
            ArchwayH => [ArchwayHFirst, ArchwayHMiddle, ArchwayHLast],
            DoorV => [DoorVFirst, DoorVMiddle, DoorVLast],
            DoorH => [DoorHFirst, DoorHMiddle, DoorHLast],
            DoorOpenV => [DoorOpenVFirst, DoorOpenVMiddle, DoorOpenVLast],
            DoorOpenH => [DoorOpenHFirst, DoorOpenHMiddle, DoorOpenHLast],
            LockedV => [LockedVFirst, LockedVMiddle, LockedVLast],
            LockedH => [LockedHFirst, LockedHMiddle, LockedHLast],
            GrilleV => [GrilleVFirst, GrilleVMiddle, GrilleVLast],
            GrilleH => [GrilleHFirst, GrilleHMiddle, GrilleHLast],
            SecretOpenV => [SecretOpenVFirst, SecretOpenVMiddle, SecretOpenVLast],
            SecretOpenH => [SecretOpenHFirst, SecretOpenHMiddle, SecretOpenHLast],
            _ => return self,
        };
        match part {
            DoorPart::Whole => self,
            DoorPart::First => first,
            DoorPart::Middle => middle,
            DoorPart::Last => last,
        }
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

impl From<PlanSprite> for Sprite {
    fn from(sprite: PlanSprite) -> Self {
        match sprite {
            PlanSprite::Grass => Sprite::Grass,
            PlanSprite::Flower => Sprite::Flower,
            PlanSprite::EdgeN => Sprite::EdgeN,
            PlanSprite::EdgeS => Sprite::EdgeS,
            PlanSprite::EdgeW => Sprite::EdgeW,
            PlanSprite::EdgeE => Sprite::EdgeE,
            PlanSprite::CornerNw => Sprite::CornerNw,
            PlanSprite::CornerNe => Sprite::CornerNe,
            PlanSprite::CornerSw => Sprite::CornerSw,
            PlanSprite::CornerSe => Sprite::CornerSe,
            PlanSprite::InnerWn => Sprite::InnerWn,
            PlanSprite::InnerEn => Sprite::InnerEn,
            PlanSprite::InnerWs => Sprite::InnerWs,
            PlanSprite::InnerEs => Sprite::InnerEs,
            PlanSprite::MouthUp => Sprite::MouthUp,
            PlanSprite::MouthDown => Sprite::MouthDown,
            PlanSprite::MouthLeft => Sprite::MouthLeft,
            PlanSprite::MouthRight => Sprite::MouthRight,
        }
    }
}
