//! What the page does for the editor. `web/page.js` implements it, and never calls back before it has returned.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "import('./page.js').Page")]
    pub type Page;

    /// Keeps a file in the browser's storage, or removes it if there are no bytes.
    #[wasm_bindgen(method)]
    pub fn keep(page: &Page, path: &str, bytes: Option<Uint8Array>, modified: f64);

    /// Why the browser is not keeping the files, for as long as that is so.
    #[wasm_bindgen(method, js_name = storageFault)]
    pub fn storage_fault(page: &Page) -> Option<String>;

    /// Shows the browser's dialog for files or for a folder. What is chosen arrives later.
    #[wasm_bindgen(method, js_name = askForFiles)]
    pub fn ask_for_files(page: &Page, is_folder: bool);

    #[wasm_bindgen(method)]
    pub fn download(page: &Page, name: &str, bytes: Uint8Array);

    #[wasm_bindgen(method)]
    pub fn copy(page: &Page, text: &str);

    /// Reads the clipboard. Its text arrives later.
    #[wasm_bindgen(method, js_name = askForPaste)]
    pub fn ask_for_paste(page: &Page);

    #[wasm_bindgen(method, js_name = setTitle)]
    pub fn set_title(page: &Page, title: &str);

    /// The page's own address, without a fragment.
    #[wasm_bindgen(method)]
    pub fn address(page: &Page) -> String;

    /// Tells of a panic, after which no frame is drawn.
    #[wasm_bindgen(method)]
    pub fn stop(page: &Page, cause: &str);
}
