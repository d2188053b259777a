mod dice;
mod policy;
mod rules;
mod scenario;
#[cfg(test)]
mod testing;
mod text;
