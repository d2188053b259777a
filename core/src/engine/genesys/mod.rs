//! What the vehicle rules of Genesys have that cannot be written as a house rule. The rest of that edition is data.

pub mod components;
pub mod movement;
