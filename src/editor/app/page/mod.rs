//! The editor as a page in a browser. The scripts in `web/` call it through [`Host`].
//!
//! The page has one thread, on which frames, slices of work and the page's own news take turns. After each turn, changed
//! files go to the page's storage and the next slice is asked for.

mod arrivals;
mod machine;
mod observing;
mod running;

use std::path::Path;
use std::rc::Rc;

use egui::{Key, Modifiers};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use web_sys::HtmlCanvasElement;

use crate::browser::{self, BrowserShell, Page};
use crate::editor::commands::Action;
use hedgerow_document::storage::{self, OWN_FOLDER, StoredFile};
use machine::Machine;
use running::{EditorPage, is_for_clipboard};

#[wasm_bindgen]
pub struct Host {
    machine: Rc<Machine>,
    runner: eframe::WebRunner,
}

#[wasm_bindgen]
impl Host {
    /// `others` are the sessions of the other tabs that run the editor.
    #[wasm_bindgen(constructor)]
    pub fn new(page: Page, session: String, others: Vec<String>) -> Self {
        let machine = Machine::new(page, session, others);
        let runner = eframe::WebRunner::new();
        Self { machine, runner }
    }

    /// Takes in a file from the storage. Without bytes, another tab has removed it.
    pub fn restore(&self, path: &str, bytes: Option<Vec<u8>>, modified: f64) {
        let file = bytes.map(|bytes| StoredFile {
            bytes: bytes.into(),
            modified: browser::date_of(modified),
        });
        self.machine.files.restore(Path::new(path), file);
        if !self.is_editors_own(path) {
            self.wake();
        }
    }

    pub async fn start(
        &self,
        canvas: HtmlCanvasElement,
        is_after_fault: bool,
    ) -> Result<(), JsValue> {
        let options = eframe::WebOptions {
            dithering: false,
            ..Default::default()
        };
        let machine = self.machine.clone();
        let create: eframe::AppCreator = Box::new(move |creation| {
            Ok(Box::new(EditorPage::new(
                &creation.egui_ctx,
                machine,
                is_after_fault,
            )))
        });
        self.runner.start(canvas, options, create).await
    }

    pub fn wake(&self) {
        self.machine.tell(|_| {});
    }

    /// Writes the recovery copies and the preferences now, since the page may end at any time.
    pub fn rescue(&self) {
        if let Some(mut page) = self.runner.app_mut::<EditorPage>() {
            page.rescue();
        }
    }

    pub fn warn(&self, text: String) {
        self.machine.tell(|editor| editor.warn(text));
    }

    pub fn fail(&self, title: String, cause: String) {
        self.machine.tell(move |editor| editor.fail(&title, cause));
    }

    pub fn paste(&self, text: String) {
        self.machine
            .tell(|editor| editor.apply(Action::Paste(text)));
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, fragment: String) {
        self.machine.tell(move |editor| editor.open_link(&fragment));
    }

    /// Stores files that the user has dropped, or has chosen in the dialog that the editor asked for.
    pub fn receive(&self, names: Vec<String>, contents: Vec<Uint8Array>, was_asked_for: bool) {
        let contents = contents.iter().map(Uint8Array::to_vec);
        let named = names.into_iter().zip(contents).collect();
        let page = self.runner.app_mut::<EditorPage>();
        let request = page
            .filter(|_| was_asked_for)
            .and_then(|page| page.shell.take_request());
        self.machine.tell(|editor| editor.receive(named, request));
    }

    /// Whether a key is a command's, so that the browser is not to act on it. Plain keys may be for a field, and the
    /// browser must see those of the clipboard to hand it over.
    #[wasm_bindgen(js_name = claimsKey)]
    pub fn claims_key(
        &self,
        name: &str,
        place: &str,
        command: bool,
        alt: bool,
        shift: bool,
    ) -> bool {
        let place = Key::from_name(place);
        let (Some(key), Some(page)) = (
            Key::from_name(name).or(place),
            self.runner.app_mut::<EditorPage>(),
        ) else {
            return false;
        };
        let held = Modifiers {
            alt,
            ctrl: command,
            shift,
            mac_cmd: false,
            command,
        };
        // AltGr may arrive as Ctrl with Alt, and a Mac's Option key types letters too.
        let may_be_typing = alt && page.editor.keyboard.was_typing;
        let is_function_key = name.len() > 1 && name.starts_with('F');
        (command || alt || is_function_key)
            && !may_be_typing
            && !is_for_clipboard(key, held)
            && !page.editor.keymap.commands(key, place, held).is_empty()
    }

    /// Whether a path is that of the preferences, a recovery copy or a lock.
    #[wasm_bindgen(js_name = isEditorsOwn)]
    pub fn is_editors_own(&self, path: &str) -> bool {
        Path::new(path).starts_with(OWN_FOLDER)
    }

    /// Whether a file holds something that the user has made.
    #[wasm_bindgen(js_name = isWork)]
    pub fn is_work(&self, path: &str) -> bool {
        let is_a_copy = Path::new(path).starts_with(BrowserShell::own_folders().recovery())
            && path.ends_with(".ron");
        is_a_copy || !self.is_editors_own(path)
    }

    #[wasm_bindgen(js_name = isLitter)]
    pub fn is_litter(name: &str) -> bool {
        storage::is_litter(Path::new(name))
    }

    /// Throws if so many files or bytes are too much to bring in at once.
    #[wasm_bindgen(js_name = checkAmount)]
    pub fn check_amount(files: usize, bytes: f64) -> Result<(), String> {
        storage::check_amount(files, bytes as u64).map_err(|error| error.to_string())
    }

    /// What the editor shows, as JSON for the tests and the benchmarks. The list of widgets is kept from the first call
    /// that asks for it.
    pub fn observe(&self, with_widgets: bool) -> Option<String> {
        Some(self.runner.app_mut::<EditorPage>()?.observe(with_widgets))
    }
}
