//! The Many seeds, Sweep and Map tabs, and the studies that scripts run.

use crate::frames::PATIENCE;
use crate::messages::Topic;
use crate::pool::{MOST_WORKERS, Pool};
use crate::screen::Update;
use crate::script::{Answer, TrialRow};
use crate::tasks::{Task, TaskState};
use crate::worker::{Product, Request};
use crate::{App, Effect};
use serde_json::Value;
use std::rc::Rc;
use unspiral_core::comparison::{Design, Plan, Study, Trial, TrialResult};
use unspiral_core::data::Source;
use unspiral_core::run::timeline::Recipe;
use unspiral_core::settings::Dataset;
use unspiral_core::support::options::Range;
use unspiral_core::{Error, Result};
use unspiral_document::Experiment;
use unspiral_document::project::Project;
use unspiral_figure::comparison::{chart, run_name, sheet};

pub struct StudyPool {
    study: Rc<Study>,
    pool: Pool,
    /// The time, and the study's progress, when it started.
    start: (f64, f64),
}

impl StudyPool {
    fn hand_out(&mut self, task: u32, effects: &mut Vec<Effect>) {
        let study = &self.study;
        let data = || {
            let recipe = Recipe::new(study.settings.clone(), study.data.source.clone());
            let experiment = Experiment { recipe, ..Experiment::default() };
            // The table may be one of the datasets that are compared.
            Project::of(&if study.plan.key == "dataset" {
                experiment
            } else {
                experiment.without_unseen_table()
            })
        };
        self.pool.hand_out(task, effects, |run, is_first| Request::Trial {
            data: is_first.then(data),
            trial: study.trial(run),
        });
    }
}

impl App {
    /// The study that this replaces stays under Recent work.
    pub(super) fn run_study(&mut self, design: Design) -> Result<()> {
        let study = self.new_study(design, self.workspace.comparison.options.plan(design)?)?;
        self.stop_study();
        self.drop_studies(|other| other.design == design);
        self.workspace.comparison.due = Some((design, study.plan.runs()));
        self.workspace.comparison.studies.push(study);
        Ok(())
    }

    /// A script's study is not shown.
    pub(crate) fn compare_for_script(&mut self, design: Design, mut options: Value, call: u32) -> Result<()> {
        let workers = options
            .as_object_mut()
            .and_then(|options| options.remove("workers"))
            .filter(|count| !count.is_null());
        let workers =
            workers.map(|count| Range::whole(1, MOST_WORKERS).read("workers", &count)).transpose()?;
        let study = self.new_study(design, Plan::new(design, &options)?)?;
        self.start_pool(study.clone(), study.plan.runs(), workers, Some(call));
        Ok(())
    }

    fn new_study(&mut self, design: Design, plan: Plan) -> Result<Rc<Study>> {
        let lab = &mut self.workspace.lab;
        lab.finish_preparing();
        Study::new(design, plan, lab.settings(), lab.run().data.clone()).map(Rc::new)
    }

    fn start_pool(&mut self, study: Rc<Study>, runs: usize, workers: Option<usize>, caller: Option<u32>) {
        let lacking = study.order().into_iter().filter(|&run| study.results[run].is_none()).take(runs);
        let (pool, start) = (
            Pool::new(lacking, workers.unwrap_or(self.system.cores)),
            (self.platform.now(), study.progress()),
        );
        let task = self.tasks.add(TaskState::Study(StudyPool { study, pool, start }), caller);
        if let Some(TaskState::Study(pool)) = self.tasks.state(task) {
            pool.hand_out(task, &mut self.effects);
        }
    }

    /// Ends the workers of the study that is shown. What is still due is made when its workspace is next shown.
    pub(crate) fn stop_study(&mut self) {
        self.tasks.find(is_shown_study).into_iter().for_each(|task| _ = self.end(task));
    }

    fn drop_studies(&mut self, is_unwanted: impl Fn(&Study) -> bool) {
        let comparison = &mut self.workspace.comparison;
        for study in comparison.studies.extract_if(.., |study| is_unwanted(study)) {
            comparison.due.take_if(|(design, _)| *design == study.design);
            if study.finished() > 0 {
                self.workspace.saving.begin_anew();
            }
        }
    }

    pub(crate) fn take_trial(&mut self, id: u32, worker: usize, record: Result<Vec<u8>>) -> Result<()> {
        let Some(Task { state: TaskState::Study(pool), caller, .. }) = self.tasks.running.get_mut(&id) else {
            return Ok(());
        };
        let (outcome, caller) =
            (pool.pool.take(worker, record, &mut Rc::make_mut(&mut pool.study).results), *caller);
        pool.hand_out(id, &mut self.effects);
        let (study, has_failed) = (pool.study.clone(), pool.pool.has_failed());
        let left = if has_failed { 0 } else { pool.pool.jobs_left() };
        if caller.is_none() {
            let comparison = &mut self.workspace.comparison;
            comparison.due = (left > 0).then_some((study.design, left));
            comparison
                .studies
                .iter_mut()
                .filter(|old| old.design == study.design)
                .for_each(|old| *old = study.clone());
        }
        if left == 0 {
            self.end(id);
        }
        match outcome {
            Err(cause) if has_failed => {
                return Err(Error(format!("The comparison stopped because its workers failed: {cause}")));
            }
            Err(cause) => {
                let text = format!("A worker failed, and the others are taking over its runs: {cause}");
                self.messages.warn(Topic::Comparison, text, self.platform.now());
            }
            Ok(()) if left == 0 => {
                let values = study
                    .plan
                    .values
                    .iter()
                    .flat_map(|value| std::iter::repeat_n(value, study.plan.seeds.len()));
                let row = |(value, result): (&Value, &TrialResult)| TrialRow {
                    value: value.clone(),
                    result: result.clone(),
                };
                self.answer(
                    caller,
                    Answer::Trials(values.zip(study.results.iter().flatten()).map(row).collect()),
                )
            }
            Ok(()) => {}
        }
        Ok(())
    }

    pub(crate) fn study_progress(&self, pool: &StudyPool) -> (String, Option<f64>) {
        let (share, (time, before)) = (pool.study.progress(), pool.start);
        let seconds = ((self.platform.now() - time) / 1000.0 * (1.0 - share) / (share - before)).ceil();
        let label = match seconds {
            _ if share == before => "Comparing".into(),
            ..=120.0 => format!("Comparing: about {seconds} s left"),
            _ => format!("Comparing: about {} min left", (seconds / 60.0).round()),
        };
        (label, Some(share))
    }

    pub(super) fn follow_studies(&mut self) {
        // A saved work holds one table, so a study of another cannot go along with it.
        let table = self.workspace.lab.recipe().source.table;
        self.drop_studies(|study| {
            let is_current = |own| table.as_ref().is_some_and(|table| Rc::ptr_eq(table, own) || table == own);
            study.settings.dataset == Dataset::Table
                && !study.data.source.table.as_ref().is_some_and(is_current)
        });
        let comparison = &self.workspace.comparison;
        match comparison.due.and_then(|(design, runs)| Some((comparison.study(design)?.clone(), runs))) {
            Some((study, runs)) if self.tasks.find(is_shown_study).is_empty() => {
                self.start_pool(study, runs, None, None)
            }
            Some(_) => {}
            None => self.stop_study(),
        }
        self.draw_study();
    }

    /// Drawing takes a core from the workers, so a study that is running is drawn only now and then.
    fn draw_study(&mut self) {
        let (comparison, theme, now) =
            (&self.workspace.comparison, self.workspace.view.theme, self.platform.now());
        let (Some(study), Some(size)) = (comparison.shown_study(), self.screen.chart.size) else { return };
        let (tab, shown) = (self.workspace.compare_tab, &mut self.screen.chart);
        let contents = Some(format!("{:p} {} {theme:?}", *study, study.finished()));
        if contents == shown.drawn || (comparison.due.is_some() && now < shown.due) {
            return;
        }
        let mut scene = chart(study, theme.theme(), size);
        (shown.drawn, shown.due, shown.pickers) =
            (contents, now + PATIENCE, std::mem::take(&mut scene.pickers));
        let runs = (0..study.plan.runs()).map(|run| run_name(study, run)).collect();
        self.paint(vec![Update::Chart { tab, scene }, Update::Study { tab, text: sheet(study), runs }]);
    }

    pub(super) fn open_trial(&mut self, run: usize) -> Option<()> {
        let study = self.workspace.comparison.shown_study().filter(|study| run < study.plan.runs())?;
        let (Trial { settings, epochs, .. }, lab) = (study.trial(run), &mut self.workspace.lab);
        let source =
            Source { painting: study.data.source.painting.clone(), model: None, ..lab.recipe().source };
        lab.open(Recipe::new(settings, source), epochs);
        Some(())
    }

    pub(super) fn export_study(&mut self, as_picture: bool) {
        let (product, extension) =
            if as_picture { (Product::StudyPng, "png") } else { (Product::StudyCsv, "csv") };
        let name = format!("unspiral-{}.{extension}", self.workspace.compare_tab.name());
        self.make(name, &self.workspace.experiment(), product, None);
    }
}

fn is_shown_study(task: &Task) -> bool {
    matches!(task.state, TaskState::Study(_)) && task.caller.is_none()
}
