#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hedgerow::internals::fuzz::terrains(bytes);
});
