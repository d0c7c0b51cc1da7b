//! The JavaScript class. `package/index.d.ts` has its types and its comments.
//!
//! Arguments are taken as any value and checked here, since WebAssembly would turn -1 or `undefined` into a seed.

use hedgerow::{PreparedFloor, PreparedLevel};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(json: &str) -> JsValue;
}

#[wasm_bindgen]
pub struct Level(PreparedLevel);

#[wasm_bindgen]
impl Level {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &JsValue) -> Result<Level, JsError> {
        let Some(text) = text.as_string() else {
            return Err(JsError::new("a level's text must be a string"));
        };
        Ok(Self(PreparedLevel::new(&text.parse()?)))
    }

    pub fn grow(&self, seed: &JsValue, depth: &JsValue) -> Result<JsValue, JsError> {
        Ok(parse(&self.floor(depth)?.json(checked_seed(seed)?)))
    }

    #[wasm_bindgen(js_name = firstPassing)]
    pub fn first_passing(&self, from: &JsValue, to: &JsValue) -> Result<Option<u32>, JsError> {
        Ok(self.0.first_passing(checked_range(from, to)?))
    }

    #[wasm_bindgen(js_name = firstPassingRun)]
    pub fn first_passing_run(&self, from: &JsValue, to: &JsValue) -> Result<Option<u32>, JsError> {
        Ok(self.0.first_passing_run(checked_range(from, to)?)?)
    }

    pub fn floors(&self) -> Result<u32, JsError> {
        Ok(self.0.floors()?)
    }

    pub fn tiles(&self, seed: &JsValue, depth: &JsValue) -> Result<JsValue, JsError> {
        Ok(parse(&self.floor(depth)?.tiles(checked_seed(seed)?)?))
    }
}

impl Level {
    /// A depth that is left out is the first.
    fn floor(&self, depth: &JsValue) -> Result<PreparedFloor, JsError> {
        let mut number = Some(1);
        if !depth.is_undefined() {
            number = whole_number(depth).and_then(|number| number.try_into().ok());
        }
        let number =
            number.ok_or_else(|| JsError::new("a depth must be a whole number from 1 to 1000"))?;
        Ok(self.0.floor(number)?)
    }
}

fn checked_range(from: &JsValue, to: &JsValue) -> Result<impl Iterator<Item = u32>, JsError> {
    let Some(end) = whole_number(to) else {
        return Err(JsError::new("a range must end at a whole number from 0 up"));
    };
    Ok((checked_seed(from)?..=u32::MAX).take_while(move |&seed| u64::from(seed) < end))
}

fn whole_number(value: &JsValue) -> Option<u64> {
    let number = value.as_f64()?;
    (number >= 0.0 && number == number.trunc()).then_some(number as u64)
}

fn checked_seed(value: &JsValue) -> Result<u32, JsError> {
    let seed = whole_number(value).and_then(|number| number.try_into().ok());
    seed.ok_or_else(|| JsError::new("a seed must be a whole number from 0 to 4294967295"))
}
