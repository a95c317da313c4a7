//! One test program, so that the crate is linked once.

mod figures;
mod pictures;
mod references;
mod support;
mod verdict;
