use serde_json::{Value, json};
use unspiral_core::analysis::signals;
use unspiral_core::comparison::{Design, Study};
use unspiral_core::data;
use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::settings::Settings;
use unspiral_core::support::work::finish;
use unspiral_document::{Experiment, link};
use unspiral_figure::comparison::sweep::Measure;
use unspiral_figure::draw_input::DrawInput;
use unspiral_figure::pass::PassStep;
use unspiral_figure::prose::{self, Piece};
use unspiral_figure::text_panels::TextPanelId;
use unspiral_figure::view::View;

const CORNERS: [[i32; 2]; 4] = [[0, 0], [0, 1], [1, 0], [1, 1]];

/// The lab as a step leaves it.
pub struct Class {
    pub link: String,
    pub lab: Lab,
    pub view: View,
}

impl Class {
    pub fn open(link: &str) -> Self {
        let (mut lab, Experiment { recipe, epoch, view, .. }) =
            (Lab::new(Settings::default()), link::read(link).unwrap().0);
        lab.open(recipe, epoch);
        while !lab.advance() {}
        Self { link: link.into(), lab, view }
    }

    /// After the reader has changed a control.
    pub fn with(&self, changes: Value) -> Self {
        let mut class = Self::open(&self.link);
        class.lab.change(&changes, Gesture::New).unwrap();
        while !class.lab.advance() {}
        class
    }

    pub fn seeds(&self, count: u32) -> impl Iterator<Item = Self> {
        (1..=count).map(|seed| self.with(json!({ "seed": seed })))
    }

    pub fn says(&self, text: &str) -> String {
        let shown =
            DrawInput { prose: prose::read(text).unwrap().into(), ..DrawInput::of(&self.lab, &self.view) };
        let pieces = finish(TextPanelId::Lesson.write(&shown)).prose.into_iter();
        pieces.filter_map(|piece| if let Piece::Text(text) = piece { Some(text) } else { None }).collect()
    }

    /// The numbers of a figure, as the reader sees them.
    pub fn all(&self, figure: &str) -> Vec<f64> {
        self.says(&format!("{{{figure}}}"))
            .replace([',', '%'], "")
            .replace('−', "-")
            .split(' ')
            .filter_map(|word| word.parse().ok())
            .collect()
    }

    pub fn figure(&self, figure: &str) -> f64 {
        self.all(figure)[0]
    }

    pub fn accuracy(&self) -> f64 {
        self.figure("accuracy")
    }

    pub fn outputs(&self) -> Vec<f64> {
        self.lab.predict(&json!(CORNERS)).unwrap().iter().map(|output| output[0].round()).collect()
    }

    pub fn hidden(&self) -> Vec<Vec<f32>> {
        let points = finish(self.lab.hidden(json!(1), json!("units"))).unwrap().points;
        points
            .iter()
            .map(|point| point.iter().map(|value| (value * 1000.0).round() / 1000.0).collect())
            .collect()
    }

    /// Whether the inner class reaches the edge of the plot.
    pub fn is_open(&self) -> bool {
        let plane = data::Plane::new(&self.lab.run().data, Default::default());
        let edge = data::lattice(plane.bounds, 200)
            .into_iter()
            .filter(|place| place.iter().any(|value| value.abs() > plane.bounds[2] - 1e-9));
        self.lab.predict(&json!(edge.collect::<Vec<_>>())).unwrap().iter().any(|output| output[0] > 0.5)
    }

    pub fn step_name(&self) -> String {
        PassStep::shown(&self.lab.run().state.network, &self.view).name(&self.lab.run().state.network)
    }

    pub fn at(&self, epoch: u32) -> Self {
        Self::open(&format!("{}&epoch={epoch}", self.link))
    }

    /// By how much each layer multiplies the activations on their way forward, and the gradients on their way back.
    pub fn growth(&self) -> [f64; 2] {
        let layers = finish(signals::measure(self.lab.snapshot().network(), &self.lab.run().data));
        let ratio = |kind: usize| (layers[7][kind].typical() / layers[0][kind].typical()).powf(1.0 / 7.0);
        [ratio(0), ratio(1).recip()]
    }

    /// The two parameters of a line, at each epoch.
    pub fn path(&self, epochs: u32) -> Vec<[f32; 2]> {
        let place = |epoch| [0, 1].map(|index| self.at(epoch).lab.snapshot().network().parameters[index]);
        (0..=epochs).map(place).collect()
    }

    /// The medians on the training and on the test points, for each value of the step's sweep.
    pub fn sweep(&self, measure: Measure) -> [Vec<f64>; 2] {
        let plan = link::read(&self.link).unwrap().0.comparison.options.plan(Design::Sweep).unwrap();
        let mut study =
            Study::new(Design::Sweep, plan, self.lab.settings(), self.lab.run().data.clone()).unwrap();
        study.results =
            (0..study.plan.runs()).map(|run| Some(study.trial(run).run(study.data.clone()))).collect();
        [false, true].map(|is_test| {
            let median = |value| measure.quartiles(&study, value, is_test).unwrap()[1];
            (0..study.plan.values.len()).map(median).collect()
        })
    }

    pub fn solving(&self, layers: &[usize]) -> usize {
        let solves = |seed: &u32| {
            Self::open(&format!(
                "{}&epoch=3000&seed={seed}&layers={}",
                self.link,
                json!(layers).to_string().trim_matches(['[', ']'])
            ))
            .accuracy()
                >= 97.0
        };
        (1..=20).filter(solves).count()
    }
}
