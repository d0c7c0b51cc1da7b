//! What the paint tools put on cells: paint, a ground, or in a prefab a socket or a cell left to chance.

use super::edits::cells;
use super::{EditLayer, Region, signs};
use hedgerow_core::level::{Level, Paint, PrefabCell, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Material {
    Paint(Paint),
    Ground(Text),
    /// Takes the ground off.
    NoGround,
    /// A socket, which is painted as wall, or a cell left to chance, which is painted as floor.
    Sign(PrefabCell),
    /// Takes a sign off, and leaves its paint.
    NoSign,
}

impl Material {
    /// What the eraser and the right button put in its place.
    pub fn erased(&self) -> Material {
        match self {
            Material::Paint(_) => Material::Paint(Paint::Blank),
            Material::Ground(_) | Material::NoGround => Material::NoGround,
            Material::Sign(_) | Material::NoSign => Material::NoSign,
        }
    }

    pub fn layer(&self) -> EditLayer {
        match self {
            Material::Ground(_) | Material::NoGround => EditLayer::Ground,
            Material::Paint(_) | Material::Sign(_) | Material::NoSign => EditLayer::Paint,
        }
    }

    pub fn put(&self, level: &mut Level, region: &Region) {
        match self {
            Material::Paint(paint) => {
                cells::paint(&mut level.layers.paint, region, *paint);
                signs::cover(&mut level.layers, region, None);
            }
            Material::Ground(name) => level.layers.ground_mut().cover(region, Some(name)),
            Material::NoGround => level.layers.ground_mut().cover(region, None),
            Material::Sign(sign) => {
                let paint = if sign.may_be_floor() {
                    Paint::Floor
                } else {
                    Paint::Wall
                };
                cells::paint(&mut level.layers.paint, region, paint);
                signs::cover(&mut level.layers, region, Some(*sign));
            }
            Material::NoSign => signs::cover(&mut level.layers, region, None),
        }
    }
}
