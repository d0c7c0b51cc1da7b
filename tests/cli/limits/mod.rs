//! The limits on input, within a gibibyte. This file makes the texts.

#![cfg(target_os = "linux")]

mod art;
mod past;
mod plans;
mod up_to;

const IN_A_GIBIBYTE: &str = "ulimit -v 1048576";
const MILLION: usize = 1_000_000;

/// The most bytes in a file, less some room for what surrounds the bulk. A debug build is spared most of it.
const BULK: usize = if cfg!(debug_assertions) {
    30 << 20
} else {
    (256 << 20) - 1000
};

/// As many of an item as a file may hold.
fn bulk(item: &str) -> String {
    item.repeat(BULK / item.len())
}

fn level(side: u32, fields: &str) -> String {
    format!("(format: 1, size: ({side}, {side}), {fields})")
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| item(number) + ",\n").collect()
}

fn rooms(count: usize, shape: &str) -> String {
    format!(
        "rooms: [{}]",
        numbered(count, |room| format!(
            "(id: \"{room}\", at: (0, 0), shape: {shape})"
        ))
    )
}
