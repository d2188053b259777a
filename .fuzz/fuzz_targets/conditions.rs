#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| dogfight::internals::fuzz_conditions(text));
