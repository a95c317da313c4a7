//! Whatever a reader accepts must also train and draw.

use unspiral_core::lab::Lab;
use unspiral_core::settings::Settings;
use unspiral_core::support::work::finish;
use unspiral_document::Experiment;
use unspiral_figure::draw_input::DrawInput;
use unspiral_figure::panels::Panel;
use unspiral_figure::text_panels::TextPanelId;
use unspiral_figure::view::View;

pub fn small_lab() -> Lab {
    Lab::new(Settings { points: 4, layers: vec![3], ..Settings::default() })
}

pub fn open(experiment: Experiment) {
    let Settings { points, layers, .. } = &experiment.recipe.settings;
    // Large ones are legal, but would slow the search.
    if *points <= 500 && layers.iter().sum::<usize>() <= 24 {
        let mut lab = small_lab();
        lab.open(experiment.recipe, experiment.epoch);
        exercise(lab, View { folds: 1, ..experiment.view });
    }
}

pub fn exercise(mut lab: Lab, view: View) {
    if lab.destination() > lab.epoch() + 3 {
        lab.rest_at(lab.epoch() + 3);
    }
    while !lab.advance() {}
    let subject = DrawInput::of(&lab, &view);
    for panel in [Panel::Input, Panel::Hidden, Panel::Network, Panel::Curves, Panel::Confusion] {
        finish(panel.draw(&subject, [400.0, 300.0]));
    }
    for page in TextPanelId::ALL {
        finish(page.write(&subject));
    }
}
