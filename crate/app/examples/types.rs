//! Prints the TypeScript types of everything that crosses to the page. `./build.sh test` runs this.

use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};
use unspiral_app::controls::UiOptions;
use unspiral_app::{Action, CallName, Effect};

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        if T::output_path().is_none() {
            return;
        }
        match self.0.insert(T::ident(&config), T::decl(&config)) {
            Some(known) => assert_eq!(known, T::decl(&config), "Two types have one name."),
            None => T::visit_dependencies(self),
        }
    }
}

fn main() {
    let mut all = Declarations::default();
    <(Action, Effect, UiOptions, CallName)>::visit_generics(&mut all);
    all.0.values().for_each(|declaration| println!("export {declaration}"));
}
