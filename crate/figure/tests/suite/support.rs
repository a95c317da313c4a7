use serde_json::Value;
use unspiral_core::lab::Lab;
use unspiral_core::settings::Settings;
use unspiral_figure::draw_input::DrawInput;
use unspiral_figure::scene::{Item, Scene};
use unspiral_figure::view::View;

pub fn lab_at(settings: Value, epoch: u32) -> Lab {
    let mut lab = Lab::new(Settings::default().with(&settings).unwrap());
    lab.rest_at(epoch);
    while !lab.advance() {}
    lab
}

pub fn subject(lab: &Lab, view: Value) -> DrawInput {
    DrawInput::of(lab, &View::default().with(&view).unwrap())
}

pub fn flattened(items: &[Item]) -> Vec<Item> {
    items
        .iter()
        .flat_map(
            |item| if let Item::Group { items, .. } = item { flattened(items) } else { vec![item.clone()] },
        )
        .collect()
}

pub fn texts(scene: &Scene) -> String {
    let text = |item| if let Item::Text { text, .. } = item { Some(text) } else { None };
    flattened(&scene.items).into_iter().filter_map(text).collect::<Vec<_>>().join(" ")
}
