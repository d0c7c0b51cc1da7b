//! The JavaScript class. `package/index.d.ts` has its types and its comments.
//!
//! Arguments are taken as any value and checked here, since WebAssembly would turn -1 or `undefined` into a seed.

use hedgerow::PreparedLevel;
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

    pub fn grow(&self, seed: &JsValue) -> Result<JsValue, JsError> {
        Ok(parse(&self.0.json(checked_seed(seed)?)))
    }

    #[wasm_bindgen(js_name = firstPassing)]
    pub fn first_passing(&self, from: &JsValue, to: &JsValue) -> Result<Option<u32>, JsError> {
        let Some(end) = whole_number(to) else {
            return Err(JsError::new("a range must end at a whole number from 0 up"));
        };
        let seeds = (checked_seed(from)?..=u32::MAX).take_while(|&seed| u64::from(seed) < end);
        Ok(self.0.first_passing(seeds))
    }

    pub fn tiles(&self, seed: &JsValue) -> Result<JsValue, JsError> {
        Ok(parse(&self.0.tiles(checked_seed(seed)?)?))
    }
}

fn whole_number(value: &JsValue) -> Option<u64> {
    let number = value.as_f64()?;
    (number >= 0.0 && number == number.trunc()).then_some(number as u64)
}

fn checked_seed(value: &JsValue) -> Result<u32, JsError> {
    let seed = whole_number(value).and_then(|number| number.try_into().ok());
    seed.ok_or_else(|| JsError::new("a seed must be a whole number from 0 to 4294967295"))
}
