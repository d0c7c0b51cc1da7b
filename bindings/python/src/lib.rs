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

        /// The `json` export of a seed, at a depth of the run.
        #[pyo3(signature = (seed, depth = 1))]
        fn grow<'py>(&self, py: Python<'py>, seed: u32, depth: u32) -> PyResult<Bound<'py, PyAny>> {
            let json = py.detach(|| Ok(self.0.floor(depth)?.json(seed)));
            parsed(py, json.map_err(value_error)?)
        }

        /// The first seed in `range(start, stop)` that is playable and passes the level's checks, or None.
        fn first_passing(&self, py: Python<'_>, start: u32, stop: u64) -> PyResult<Option<u32>> {
            search(py, start, stop, |seeds| Ok(self.0.first_passing(seeds)))
        }

        /// The first such seed that passes on every floor of the run, or None.
        fn first_passing_run(
            &self,
            py: Python<'_>,
            start: u32,
            stop: u64,
        ) -> PyResult<Option<u32>> {
            search(py, start, stop, |seeds| self.0.first_passing_run(seeds))
        }

        /// How many floors the run has.
        fn floors(&self, py: Python<'_>) -> PyResult<u32> {
            py.detach(|| self.0.floors()).map_err(value_error)
        }

        /// The `tmj` export of a seed at a depth of the run, with shared tiles.
        #[pyo3(signature = (seed, depth = 1))]
        fn tiles<'py>(
            &self,
            py: Python<'py>,
            seed: u32,
            depth: u32,
        ) -> PyResult<Bound<'py, PyAny>> {
            let json = py.detach(|| self.0.floor(depth)?.tiles(seed));
            parsed(py, json.map_err(value_error)?)
        }
    }

    /// Hands `find` a few seeds at a time, until it finds one.
    fn search(
        py: Python<'_>,
        start: u32,
        stop: u64,
        find: impl Fn(Vec<u32>) -> Result<Option<u32>, hedgerow::Error> + Sync,
    ) -> PyResult<Option<u32>> {
        let seeds = (start..=u32::MAX).take_while(|&seed| u64::from(seed) < stop);
        let mut seeds = seeds.peekable();
        while seeds.peek().is_some() {
            let batch = seeds.by_ref().take(BATCH).collect();
            if let Some(found) = py.detach(|| find(batch)).map_err(value_error)? {
                return Ok(Some(found));
            }
            py.check_signals()?;
        }
        Ok(None)
    }

    fn parsed(py: Python<'_>, json: String) -> PyResult<Bound<'_, PyAny>> {
        py.import("json")?.call_method1("loads", (json,))
    }

    fn value_error(error: hedgerow::Error) -> PyErr {
        PyValueError::new_err(error.to_string())
    }
}
