//! How work gets its turns on the page's one thread. `web/turns.js` implements it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./turns.js")]
extern "C" {
    /// Has the jobs run after some milliseconds.
    #[wasm_bindgen(js_name = runJobsIn)]
    pub fn run_jobs_in(milliseconds: f64);

    /// Suspends the running jobs while the browser draws and takes input. Where it cannot, this returns at once.
    pub fn pause();
}
