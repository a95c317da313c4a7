//! One test program, so that the crate is linked once.

mod figures;
mod pictures;
mod support;
mod verdict;
