//! The Race tab. It trains in the page's frames, and the slowest network sets the pace.

use crate::App;
use crate::frames::{SEEK_SLICE, SLICE};
use crate::screen::Update;
use crate::worker::Product;
use unspiral_core::comparison::{Design, Race};
use unspiral_core::data::Source;
use unspiral_core::run::timeline::Recipe;
use unspiral_core::settings::Settings;
use unspiral_core::support::work::Job;
use unspiral_core::{Error, Result};
use unspiral_document::Experiment;
use unspiral_document::comparison::CompareTab;
use unspiral_figure::comparison::race::Standings;
use unspiral_figure::draw_input::{Quality, Style};
use unspiral_figure::plot::placeholder;
use unspiral_figure::scene::Scene;

pub struct RaceView {
    /// Or why these conditions make no race.
    race: Result<Race>,
    conditions: Conditions,
    drawing: Option<Job<Scene>>,
}

/// What a race is set up from. It starts again when these change.
struct Conditions {
    settings: Settings,
    source: Source,
    entrants: (String, Vec<String>, u32),
}

impl RaceView {
    pub fn is_running(&self) -> bool {
        self.race.as_ref().is_ok_and(|race| race.running)
    }

    pub fn pause(&mut self) {
        self.race.iter_mut().for_each(|race| race.running = false);
    }
}

impl App {
    fn race_conditions(&self) -> Conditions {
        let (lab, options) = (&self.workspace.lab, &self.workspace.comparison.options);
        Conditions {
            settings: Settings { stop_at: 0, ..lab.settings() },
            source: lab.recipe().source,
            entrants: (options.vary.clone(), options.values.clone(), options.compare_epochs),
        }
    }

    fn shows_race(&self) -> bool {
        self.workspace.comparison.options.compare == Some(CompareTab::Race)
    }

    fn race(&mut self) -> Result<&mut Race> {
        let view = self.workspace.race.as_mut().ok_or(Error("The race is not ready yet.".into()))?;
        view.race.as_mut().map_err(|error| error.clone())
    }

    pub(super) fn follow_race(&mut self) {
        if !self.shows_race() || self.workspace.lab.is_preparing() {
            return;
        }
        let (wanted, workspace) = (self.race_conditions(), &mut self.workspace);
        let is_current = |RaceView { conditions: known, .. }: &RaceView| {
            (&known.settings, &known.entrants) == (&wanted.settings, &wanted.entrants)
                && known.source.is_same(&wanted.source)
        };
        let options = &mut workspace.comparison.options;
        if !workspace.race.as_ref().is_some_and(is_current) {
            let mut race = options
                .plan(Design::Seeds)
                .and_then(|plan| Race::new(&plan, &workspace.lab.settings(), &workspace.lab.run().data));
            // A link or a saved work says where its race had got to.
            race.iter_mut()
                .filter(|_| workspace.race.is_none())
                .for_each(|race| race.go_to(options.race_epoch));
            (workspace.race, self.screen.chart.drawn) =
                (Some(RaceView { race, conditions: wanted, drawing: None }), None);
        }
        options.race_epoch =
            workspace.race.as_ref().and_then(|view| view.race.as_ref().ok()).map_or(0, Race::epoch);
    }

    pub(super) fn start_or_pause_race(&mut self) -> Result<()> {
        self.race().map(Race::toggle)
    }

    pub(crate) fn move_race(&mut self, epoch: u32) {
        self.race().into_iter().for_each(|race| race.go_to(epoch));
    }

    /// The race stays as it is, to be returned to.
    pub(super) fn open_entrant(&mut self, entrant: usize) -> Option<()> {
        let race = self.race().ok()?;
        let (recipe, epoch) = (race.timelines.get(entrant)?.run().recipe(), race.epoch());
        self.workspace.lab.open(recipe, epoch);
        self.workspace.race.as_mut()?.conditions = self.race_conditions();
        Some(())
    }

    pub(super) fn export_race(&mut self) -> Result<()> {
        let race = self.race()?;
        let recipe = Recipe::new(race.settings.clone(), race.timelines[0].run().data.source.clone());
        let mut experiment = Experiment { recipe, ..self.workspace.experiment() };
        experiment.comparison.studies.clear();
        self.make("unspiral-race.gif".into(), &experiment.without_unseen_table(), Product::RaceGif, None);
        Ok(())
    }

    /// Stands for what the race's chart should show.
    fn race_contents(&self) -> Option<String> {
        let view =
            self.workspace.race.as_ref().filter(|_| self.shows_race() && self.screen.chart.size.is_some())?;
        let state = view.race.as_ref().map(|race| (race.epoch(), race.running));
        Some(format!("{state:?} {:?}", self.workspace.view))
    }

    pub(crate) fn race_needs_frames(&self) -> bool {
        let is_moving = |view: &RaceView| view.is_running() || view.drawing.is_some();
        self.race_contents().is_some_and(|contents| {
            Some(contents) != self.screen.chart.drawn || self.workspace.race.as_ref().is_some_and(is_moving)
        })
    }

    pub(crate) fn advance_race(&mut self, seconds: f64) {
        if !self.race_needs_frames() {
            return;
        }
        if self.workspace.race.as_ref().is_some_and(|view| view.drawing.is_none()) {
            if self.race_contents() == self.screen.chart.drawn {
                self.race().into_iter().for_each(|race| race.tick(seconds));
            }
            if !self.for_up_to(SEEK_SLICE, |app| app.race().map_or(true, Race::advance)) {
                return;
            }
            self.start_drawing_race();
        }
        let mut scene = None;
        self.for_up_to(SLICE, |app| {
            let drawing = app.workspace.race.as_mut().and_then(|view| view.drawing.as_mut());
            scene = drawing.and_then(Job::resume);
            scene.is_some()
        });
        if let (Some(mut scene), Some(view)) = (scene, &mut self.workspace.race) {
            (view.drawing, self.screen.chart.pickers) = (None, std::mem::take(&mut scene.pickers));
            self.paint(vec![Update::Chart { tab: CompareTab::Race, scene }]);
        }
    }

    fn start_drawing_race(&mut self) {
        self.screen.chart.drawn = self.race_contents();
        let (Some(shown), Some(size)) = (&mut self.workspace.race, self.screen.chart.size) else { return };
        let (view, theme) = (&self.workspace.view, self.workspace.view.theme.theme());
        let standings = shown.race.as_ref().map_err(Error::clone).map(|race| {
            Standings::new(
                &race.plan,
                &race.timelines,
                race.plan.epochs,
                view,
                if race.running { Quality::Draft } else { Quality::Film },
                Style::Screen,
            )
        });
        shown.drawing = Some(Job::new(async move {
            match standings {
                Ok(standings) => standings.draw(size).await,
                Err(error) => placeholder(size, theme, &error.0),
            }
        }));
    }
}
