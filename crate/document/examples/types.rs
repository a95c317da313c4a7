//! Prints the TypeScript types of everything that crosses to the page. `./build.sh test` runs this.

use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};
use unspiral_core::analysis::model::Model;
use unspiral_core::comparison::{Design, Plan, TrialResult};
use unspiral_core::lab::{DataReport, HiddenReport, RegionsReport, Status};
use unspiral_figure::controls::{Controls, Transport, UiOptions};
use unspiral_figure::screen::{PanelSlot, Report};

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        if T::output_path().is_some() && self.0.insert(T::ident(&config), T::decl(&config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn main() {
    let mut all = Declarations::default();
    <(UiOptions, Controls, Transport, PanelSlot, Report)>::visit_generics(&mut all);
    <(DataReport, HiddenReport, RegionsReport, Status, Model)>::visit_generics(&mut all);
    <(unspiral_document::link::Opened, unspiral_document::ExportOptions, unspiral_document::lesson::Lesson)>::visit_generics(&mut all);
    <(Design, TrialResult, Plan, unspiral_reader::Preview)>::visit_generics(&mut all);
    all.0.values().for_each(|declaration| println!("export {declaration}"));
}
