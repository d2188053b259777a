mod dice;
mod engine;
mod policy;
mod rules;
mod runner;
mod scenario;
mod stats;
#[cfg(test)]
mod testing;
mod text;
