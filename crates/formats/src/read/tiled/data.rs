//! The encodings of a tile layer.

use std::borrow::Cow;
use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::decoding::errors::FrameDecoderError;

use crate::read::spelling::whole_number;
use hedgerow_core::grid::Size;
use hedgerow_core::store::quoted;

/// The top four bits of a gid flip or turn the tile.
pub const TILE_BITS: u32 = 0x0FFF_FFFF;

pub enum Data<'a> {
    /// In the layer's encoding.
    Text(Cow<'a, str>),
    /// What stands between the brackets of a JSON list.
    List(&'a str),
    /// From `<tile>` elements.
    Gids(Vec<u32>),
}

pub fn gid(text: &str) -> Result<u32, String> {
    let gid = text
        .parse()
        .ok()
        .or_else(|| whole_number(text.trim_matches('"'))?.try_into().ok());
    gid.ok_or_else(|| {
        format!(
            "{} is not the number of a tile",
            quoted(&text[..text.floor_char_boundary(30)])
        )
    })
}

impl<'a> Data<'a> {
    /// XML gives a text in pieces, where comments or references stand in it.
    pub fn add_text(&mut self, more: Cow<'a, str>) {
        match self {
            Data::Text(text) if text.is_empty() => *text = more,
            Data::Text(text) => text.to_mut().push_str(&more),
            Data::List(_) | Data::Gids(_) => {}
        }
    }

    pub fn add_gid(&mut self, gid: u32, [width, height]: [i64; 2]) -> Result<(), String> {
        let Data::Gids(gids) = self else {
            *self = Data::Gids(vec![gid]);
            return Ok(());
        };
        if gids.len() as i64 >= width.saturating_mul(height) {
            return Err(format!(
                "this layer has more tiles than the limit that its size of {width}×{height} sets"
            ));
        }
        gids.push(gid);
        Ok(())
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Data::Text(text) if text.trim_ascii().is_empty())
    }

    /// The gids in row order, with their flips. No more is unpacked than `size` has room for.
    pub fn decode(
        &self,
        encoding: &str,
        compression: &str,
        size: Size,
    ) -> Result<Vec<u32>, String> {
        let most = size.cells() + 1;
        let gids = match (self, encoding) {
            (Data::Gids(gids), _) => gids.clone(),
            (Data::List(text), _) => separated(text, most, size)?,
            (Data::Text(text), "csv" | "") => separated(text, most, size)?,
            (Data::Text(text), "base64") => packed(text, compression, most)?,
            (_, other) => {
                return Err(format!(
                    "the encoding {} is neither csv nor base64",
                    quoted(other)
                ));
            }
        };
        match gids.len() {
            count if count < size.cells() => Err(format!(
                "it has {count} tiles, and {size} needs {}",
                size.cells()
            )),
            count if count >= most => Err(format!(
                "it has more tiles than the limit that its size of {size} sets"
            )),
            _ => Ok(gids),
        }
    }
}

fn separated(text: &str, most: usize, size: Size) -> Result<Vec<u32>, String> {
    let mut gids = Vec::new();
    let width = size.width as usize;
    for field in text.trim_ascii().split_terminator([',']).take(most) {
        let place = |cause| {
            format!(
                "in row {}, column {}, {cause}",
                gids.len() / width + 1,
                gids.len() % width + 1
            )
        };
        gids.push(gid(field.trim_ascii()).map_err(place)?);
    }
    Ok(gids)
}

fn packed(text: &str, compression: &str, most: usize) -> Result<Vec<u32>, String> {
    let text = text.trim_ascii();
    let decode = |text: &str| STANDARD_PAD_INDIFFERENT.decode(text);
    let bytes =
        decode(text).or_else(|_| decode(&text.split_ascii_whitespace().collect::<String>()));
    let bytes = &*bytes.map_err(|error| format!("its base64 is damaged: {error}"))?;
    let unpacked = match compression {
        "" => little_endian(bytes, most),
        "zlib" => little_endian(ZlibDecoder::new(bytes), most),
        "gzip" => little_endian(GzDecoder::new(bytes), most),
        "zstd" => StreamingDecoder::new(bytes)
            .map_err(zstd_error)
            .and_then(|data| little_endian(data, most)),
        other => {
            return Err(format!(
                "the compression {} is none of gzip, zlib and zstd",
                quoted(other)
            ));
        }
    };
    unpacked.map_err(|error| format!("its data cannot be unpacked: {error}"))
}

fn zstd_error(error: FrameDecoderError) -> io::Error {
    match error {
        FrameDecoderError::WindowSizeTooBig { max, .. } => io::Error::other(format!(
            "it needs more memory than the limit of {} MiB",
            max >> 20
        )),
        other => io::Error::other(other),
    }
}

fn little_endian(data: impl Read, most: usize) -> io::Result<Vec<u32>> {
    let mut data = data.take(4 * most as u64);
    let mut gids = Vec::with_capacity(most);
    let mut bytes = Vec::new();
    while data.by_ref().take(1 << 16).read_to_end(&mut bytes)? > 0 {
        let (whole, []) = bytes.as_chunks() else {
            return Err(io::Error::other("it ends inside a tile"));
        };
        gids.extend(whole.iter().copied().map(u32::from_le_bytes));
        bytes.clear();
    }
    Ok(gids)
}
