//! Ends a command that is interrupted without leaving a half-written file behind.

/// From now on, Ctrl+C and SIGTERM remove the temporary files and then end the process as they otherwise would.
///
/// Where that cannot be arranged, the next command that writes in the folder clears the files away.
pub fn tidy_up_when_interrupted() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};

        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else {
            return;
        };
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                crate::desktop::remove_temporaries();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}
