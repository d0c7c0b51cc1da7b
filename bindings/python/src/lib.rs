//! The Python module. `hedgerow.pyi` has its types.

use pyo3::prelude::*;

/// Grows any seed of a Hedgerow level, exactly as the editor does.
#[pymodule(name = "hedgerow")]
mod module {
    use hedgerow::PreparedLevel;
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;

    /// How many seeds a search tries before it looks for Ctrl+C.
    const BATCH: usize = 16;

    /// A level, parsed once from the text of a packed level file. Threads may share it.
    #[pyclass(frozen, module = "hedgerow")]
    struct Level(PreparedLevel);

    #[pymethods]
    impl Level {
        #[new]
        fn new(text: &str) -> PyResult<Self> {
            let level = text.parse().map_err(value_error)?;
            Ok(Self(PreparedLevel::new(&level)))
        }

        /// The `json` export of a seed.
        fn grow<'py>(&self, py: Python<'py>, seed: u32) -> PyResult<Bound<'py, PyAny>> {
            parsed(py, py.detach(|| self.0.json(seed)))
        }

        /// The first seed in `range(start, stop)` that is playable and passes the level's checks, or None.
        fn first_passing(&self, py: Python<'_>, start: u32, stop: u64) -> PyResult<Option<u32>> {
            let seeds = (start..=u32::MAX).take_while(|&seed| u64::from(seed) < stop);
            let mut seeds = seeds.peekable();
            while seeds.peek().is_some() {
                let found = py.detach(|| self.0.first_passing(seeds.by_ref().take(BATCH)));
                if found.is_some() {
                    return Ok(found);
                }
                py.check_signals()?;
            }
            Ok(None)
        }

        /// The `tmj` export of a seed, with shared tiles.
        fn tiles<'py>(&self, py: Python<'py>, seed: u32) -> PyResult<Bound<'py, PyAny>> {
            parsed(py, py.detach(|| self.0.tiles(seed)).map_err(value_error)?)
        }
    }

    fn parsed(py: Python<'_>, json: String) -> PyResult<Bound<'_, PyAny>> {
        py.import("json")?.call_method1("loads", (json,))
    }

    fn value_error(error: hedgerow::Error) -> PyErr {
        PyValueError::new_err(error.to_string())
    }
}
