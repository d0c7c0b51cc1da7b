//! The browser's clocks, which count in milliseconds.

use std::time::{Duration, SystemTime};

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

fn duration_of(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

pub fn now() -> Duration {
    duration_of(performance_now())
}

pub fn date() -> SystemTime {
    date_of(js_sys::Date::now())
}

pub fn date_of(milliseconds: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + duration_of(milliseconds)
}

pub fn milliseconds_of(date: SystemTime) -> f64 {
    let since = date.duration_since(SystemTime::UNIX_EPOCH);
    since.unwrap_or_default().as_secs_f64() * 1000.0
}
