#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| dogfight::internals::fuzz_imports(bytes));
