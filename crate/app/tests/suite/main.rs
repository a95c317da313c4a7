//! Whole journeys through the app, in a browser that is faked.

mod browser;
mod first_screen;
mod intentions;
mod own_model;
mod own_work;
mod random_walk;
mod store;
mod teaching;
