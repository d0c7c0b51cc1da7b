//! A theme's files as a folder that can be moved anywhere.

use std::path::Path;

use super::description::Description;
use super::{THEME_FILE, file, terrain};
use hedgerow_core::store::{self, Error, Files, quoted};

/// Each file that the theme's sprites and terrains are read from, named from its folder.
/// A sheet that lies elsewhere is brought into the folder.
pub fn portable_files(files: &dyn Files, folder: &Path) -> Result<Vec<(String, Vec<u8>)>, Error> {
    file::load(files, folder)?;
    let mut copy = Copy {
        folder,
        files,
        copied: Vec::new(),
    };
    let text = store::read_text(files, &folder.join(THEME_FILE))?;
    let sheet = Description::parse(&text)?.sheet;
    copy.add(THEME_FILE, text, sheet)?;
    if let Some(text) = terrain::read_text(files, folder)? {
        let sheets = terrain::sheets(&text)?;
        copy.add(terrain::TERRAINS_FILE, text, sheets)?;
    }
    Ok(copy.copied)
}

struct Copy<'a> {
    folder: &'a Path,
    files: &'a dyn Files,
    copied: Vec<(String, Vec<u8>)>,
}

impl Copy<'_> {
    /// Adds a file of text, and the sheets that it names.
    fn add(
        &mut self,
        file: &str,
        mut text: String,
        sheets: impl IntoIterator<Item = String>,
    ) -> Result<(), Error> {
        for sheet in sheets {
            let name = match store::inside(Path::new(&sheet)) {
                Some(name) => name,
                None => {
                    let name = format!("outside/{}.png", self.copied.len() + 1);
                    let written = quoted(&sheet).to_string();
                    if !text.contains(&written) {
                        let cause = format!("to be packed, its sheet must be written as {written}");
                        return Err(Error::new(cause).in_file(&self.folder.join(file)));
                    }
                    text = text.replace(&written, &quoted(&name).to_string());
                    name
                }
            };
            if self.copied.iter().all(|(other, _)| *other != name) {
                self.copied.push((
                    name,
                    store::read_plain_file(self.files, &self.folder.join(sheet))?,
                ));
            }
        }
        self.copied.push((file.to_owned(), text.into_bytes()));
        Ok(())
    }
}
