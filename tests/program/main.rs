//! The program as its users run it. One test binary, since each takes a while to link.

mod conformance;
mod manual;
mod support;
