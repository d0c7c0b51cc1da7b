//! How a command ends.

use std::io::{self};

use hedgerow_core::store::Error;

/// Why a command did not end well.
pub enum Failure {
    Check,
    Input(Error),
    /// Bad input that has already been reported.
    Reported,
    Output(io::Error),
}

pub type CommandResult = Result<(), Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Output(error)
    }
}

pub fn usage(cause: impl std::fmt::Display) -> Failure {
    Error::new(cause).into()
}
