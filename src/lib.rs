mod dice;
mod policy;
mod rules;
#[cfg(test)]
mod testing;
mod text;
