//! A folder of its own in which a test runs the program, and reads what it wrote.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// A folder to run commands in, which starts with a copy of the sample levels.
pub struct Rig(tempfile::TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Rig {
    pub fn new() -> Self {
        let rig = Self(tempfile::tempdir().unwrap());
        for level in fs::read_dir(project("levels")).unwrap().map(Result::unwrap) {
            if level.path().is_file() {
                fs::copy(level.path(), rig.0.path().join(level.file_name())).unwrap();
            }
        }
        rig
    }

    /// Copies a file or a folder of the project in, under its own name.
    pub fn fetch(&self, path: &str) {
        self.ok(&format!("cp -r '{}' .", project(path).display()));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Writes a picture of one colour, and makes its folder.
    pub fn paint(&self, name: &str, side: u32, [red, green, blue]: [u8; 3]) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let mut encoder = png::Encoder::new(fs::File::create(path).unwrap(), side, side);
        encoder.set_color(png::ColorType::Rgb);
        let pixels = [red, green, blue].repeat((side * side) as usize);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&pixels)
            .unwrap();
    }

    /// A line for the shell, in which `hedgerow` is the program under test. That is the one that Cargo built, unless
    /// `$HEDGEROW_FOLDER` holds another, such as a wrapper of the Windows build.
    pub fn command(&self, line: &str) -> Command {
        let built = Path::new(env!("CARGO_BIN_EXE_hedgerow")).parent().unwrap();
        let programs = std::env::var_os("HEDGEROW_FOLDER").map_or(built.to_owned(), PathBuf::from);
        let mut shell = Command::new("bash");
        shell
            .args(["-o", "pipefail", "-c", line])
            .current_dir(self.0.path());
        shell.env(
            "PATH",
            format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()),
        );
        shell.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        shell
    }

    pub fn run(&self, line: &str) -> Run {
        let output = self.command(line).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            status: output.status.code(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    /// Runs a line that must succeed, and returns its standard output.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, Some(0), "{line}\n{}{}", run.out, run.err);
        run.out
    }

    /// Runs a line that must be refused as bad input, with a message that holds `cause`.
    #[track_caller]
    pub fn refused(&self, line: &str, cause: &str) {
        let run = self.run(line);
        assert!(
            run.status == Some(2) && run.err.contains(cause),
            "{line}\nstatus {:?}: {}",
            run.status,
            run.err
        );
    }

    /// Checks some files against a JSON Schema.
    #[track_caller]
    pub fn conforms(&self, schema: &Path, names: &[&str]) {
        // Debian's packages are only for Debian's Python, which need not be the first on the path.
        let python = if Path::new("/usr/bin/python3").exists() {
            "/usr/bin/python3"
        } else {
            "python3"
        };
        let instances: String = names.iter().map(|name| format!("-i {name} ")).collect();
        self.ok(&format!(
            "{python} -W ignore -m jsonschema {instances} '{}'",
            schema.display()
        ));
    }

    /// Red, green, blue and alpha of every pixel of a PNG.
    pub fn pixels(&self, name: &str) -> Vec<[u8; 4]> {
        let mut decoder =
            png::Decoder::new(std::io::Cursor::new(fs::read(self.path(name)).unwrap()));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![[0; 4]; reader.output_buffer_size().unwrap() / 4];
        reader.next_frame(pixels.as_flattened_mut()).unwrap();
        pixels
    }

    /// The width and height in a PNG's header.
    pub fn picture_size(&self, name: &str) -> (u32, u32) {
        png::Decoder::new(std::io::Cursor::new(fs::read(self.path(name)).unwrap()))
            .read_header_info()
            .unwrap()
            .size()
    }
}

/// Later exports may have more fields, but not other values.
#[track_caller]
pub fn assert_holds(new: &Value, old: &Value) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            for (name, old) in old {
                assert_holds(&new[name], old);
            }
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            for (new, old) in new.iter().zip(old) {
                assert_holds(new, old);
            }
        }
        _ => assert_eq!(new, old),
    }
}

/// The text of an older level file, as it is saved now.
pub fn in_newest_format(text: &str) -> String {
    let (before, after) = text.split_once("format: ").unwrap();
    format!("{before}format: 3{}", &after[1..])
}

/// Takes out of an export what may differ between versions: its `format`, and the words of its warnings.
pub fn forget_version(export: &mut Value) {
    export.as_object_mut().unwrap().remove("format");
    for warning in export["warnings"].as_array_mut().unwrap() {
        warning.as_object_mut().unwrap().remove("message");
    }
}
