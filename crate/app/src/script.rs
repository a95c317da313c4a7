//! The calls behind `window.unspiral`. Each is answered at once if it can be, and otherwise when it is ready.

use crate::files::FileInfo;
use crate::frames::SLICE;
use crate::tasks::{Module, TaskState};
use crate::wire::{Bytes, Rows, encode};
use crate::worker::{Kind, Request};
use crate::{App, Effect};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_core::analysis::model::{self, Model};
use unspiral_core::comparison::{Design, TrialResult};
use unspiral_core::data::{Bounds, Data};
use unspiral_core::lab::{self, HiddenReport, RegionsReport, Status};
use unspiral_core::settings::Settings;
use unspiral_core::support::options::{self, Range};
use unspiral_core::support::work::{Job, finish};
use unspiral_document::lesson::marking::Mark;
use unspiral_document::project::{self, Project};
use unspiral_figure::view::View;

/// Predictions that take more multiply-adds than this go to a worker.
const MOST_WORK_AT_ONCE: usize = 200_000_000;

/// Two arguments are all that any call takes. Files are given as a list of their names and sizes.
#[derive(Deserialize)]
pub struct Call {
    pub id: u32,
    pub name: CallName,
    pub arguments: [Value; 2],
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum CallName {
    Settings,
    Configure,
    TrainTo,
    Status,
    Data,
    Model,
    SetWeights,
    Predict,
    Hidden,
    Surface,
    Regions,
    Compare,
    Sweep,
    LoadTable,
    LoadModel,
    Open,
    Link,
    HandIn,
    Mark,
    Export,
    View,
    SetView,
    Drawn,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum Answer {
    Refusal(String),
    Nothing,
    File,
    /// The part of the address after `#`.
    Link(String),
    Settings(Settings),
    Status(Status),
    Model(Model),
    View(View),
    Hidden(HiddenReport),
    Regions(RegionsReport),
    Trials(Vec<TrialRow>),
    Marks(Vec<Mark>),
    Predictions(Rows),
    /// The values are of single precision.
    Surface {
        bounds: Bounds,
        values: Bytes,
    },
    /// Each row holds the features and then the label.
    Data {
        features: Vec<String>,
        classes: Vec<String>,
        train: Rows,
        test: Rows,
    },
}

/// One run of a study, and the value that it was run with.
#[derive(Serialize, TS)]
pub struct TrialRow {
    #[ts(type = "unknown")]
    pub value: Value,
    #[serde(flatten)]
    pub result: TrialResult,
}

pub enum Waiting {
    /// For new data to be made.
    Prepared,
    /// For the lab to reach its epoch.
    Arrived,
    /// The same, and for the work to be stored.
    Saved,
    Drawn,
    Job(Job<Result<Answer>>),
}

impl App {
    pub(crate) fn call(&mut self, call: Call) {
        let id = Some(call.id);
        let bookmark = self.bookmark();
        let outcome = self.begin(call);
        let is_allowed = self.enforce_locks(bookmark);
        self.calls.retain(|(other, _)| is_allowed.is_ok() || Some(*other) != id);
        match is_allowed.and(outcome) {
            Ok(Some(answer)) => self.answer(id, answer),
            Ok(None) => {}
            Err(error) => self.answer(id, Answer::Refusal(error.0)),
        }
    }

    /// Gives the answer, unless that comes later.
    fn begin(&mut self, Call { id, name, arguments: [first, second] }: Call) -> Result<Option<Answer>> {
        let (lab, view) = (&mut self.workspace.lab, &self.workspace.view);
        let size = first[0]["size"].as_f64().unwrap_or_default();
        let waiting = match name {
            CallName::Settings => return Ok(Some(Answer::Settings(lab.settings()))),
            CallName::Status => return Ok(Some(Answer::Status(finish(lab.status())))),
            CallName::Data => return Ok(Some(data(&lab.run().data))),
            CallName::Model => return Ok(Some(Answer::Model(lab.model().as_asked(&first)?))),
            CallName::View => {
                let projection = view.projection_for(&lab.run().data);
                return Ok(Some(Answer::View(View { projection, ..view.clone() })));
            }
            CallName::Link => return Ok(Some(Answer::Link(self.link()?))),
            CallName::HandIn => {
                let given = options::merge(
                    &json!({ "name": "" }),
                    &first,
                    "option",
                    options::listed(&[("name", Range::Text)]),
                )?;
                self.note_attempt();
                return Ok(Some(Answer::Link(self.hand_in(given["name"].as_str().unwrap_or_default())?)));
            }
            CallName::Mark => {
                project::check_size(size)?;
                let task = self.tasks.add(TaskState::MarkingFile(second), Some(id));
                self.ask(task, Module::Lab, encode(&Request::ReadDocument), vec![[0.0, size]]);
                return Ok(None);
            }
            CallName::SetWeights => return lab.set_weights(&first).map(|()| Some(Answer::Nothing)),
            CallName::SetView => return self.set_view(&first).map(|()| Some(Answer::Nothing)),
            CallName::Predict => return self.predict(&first, id),
            CallName::Compare => return self.compare_for_script(Design::Seeds, first, id).map(|()| None),
            CallName::Sweep => return self.compare_for_script(Design::Sweep, first, id).map(|()| None),
            CallName::Open => return self.read_project([0.0, size], Some(id)).map(|()| None),
            CallName::LoadModel => {
                let files: Vec<FileInfo> = serde_json::from_value(first).unwrap_or_default();
                return self.read_model(&files, &Vec::from_iter(0..files.len()), Some(id)).map(|()| None);
            }
            CallName::LoadTable => {
                let name = first[0]["name"].as_str().filter(|name| !name.is_empty()).unwrap_or("Your table");
                return self.load_table(name.into(), size, &second, id).map(|()| None);
            }
            CallName::Export => return self.export_for_script(&first, second, id).map(|()| None),
            CallName::Configure => lab.configure(&first).map(|()| Waiting::Prepared)?,
            CallName::TrainTo => lab.train_to(&first).map(|()| Waiting::Arrived)?,
            CallName::Hidden => job(lab.hidden(first, second), Answer::Hidden),
            CallName::Regions => job(lab.regions(view.slice()), Answer::Regions),
            CallName::Surface => job(lab.surface(view.slice(), first), |(bounds, values)| Answer::Surface {
                bounds,
                values: Bytes::of_numbers(&values),
            }),
            CallName::Drawn => {
                self.schedule.look_again();
                Waiting::Drawn
            }
        };
        self.calls.push((id, waiting));
        Ok(None)
    }

    fn export_for_script(&mut self, kind: &Value, options: Value, call: u32) -> Result<()> {
        match (Range::Choice { of: Kind::CHOICES }).read("kind", kind)? {
            Kind::Project => self.export_project(&options, Some(call)),
            kind => {
                let source = self.export_source();
                self.export(source, kind, options, Some(call))
            }
        }
    }

    fn predict(&mut self, rows: &Value, call: u32) -> Result<Option<Answer>> {
        let snapshot = self.workspace.lab.snapshot();
        let (network, rows) = (snapshot.network(), model::rows(rows, snapshot.data.features.len())?);
        if network.cost().saturating_mul(rows.nrows()) <= MOST_WORK_AT_ONCE {
            return Ok(Some(Answer::Predictions(Rows::of(&lab::predict(
                network,
                &snapshot.data,
                rows.view(),
            )))));
        }
        let project = Project::of(&self.export_source().for_epochs(&[]));
        let task = self.tasks.add(TaskState::Predictions, Some(call));
        self.ask(task, Module::Lab, encode(&Request::Predict { project, rows: Rows::of(&rows) }), vec![]);
        Ok(None)
    }

    pub(crate) fn answer(&mut self, call: Option<u32>, answer: Answer) {
        self.effects.extend(call.map(|call| Effect::Answer { call, answer }));
    }

    /// Answers those that have waited long enough, and gives each job a slice of time.
    pub(crate) fn answer_calls(&mut self) {
        for (id, waiting) in std::mem::take(&mut self.calls) {
            let lab = &self.workspace.lab;
            let has_arrived = lab.seeking().is_none() && !self.navigation.is_waiting();
            let mut waiting = match waiting {
                Waiting::Arrived if has_arrived => {
                    let status = lab.status();
                    job(async { Ok(status.await) }, Answer::Status)
                }
                other => other,
            };
            let mut answer = None;
            match &mut waiting {
                Waiting::Prepared if !lab.is_preparing() => answer = Some(Answer::Settings(lab.settings())),
                Waiting::Saved if has_arrived && !self.storage.is_writing() => answer = Some(Answer::Nothing),
                Waiting::Job(job) => {
                    _ = self.for_up_to(SLICE, |_| {
                        answer = job
                            .resume()
                            .map(|result| result.unwrap_or_else(|error| Answer::Refusal(error.0)));
                        answer.is_some()
                    })
                }
                _ => {}
            }
            match answer {
                Some(answer) => self.answer(Some(id), answer),
                None => self.calls.push((id, waiting)),
            }
        }
    }

    /// Answers the calls that wait for every panel to show the present state.
    pub(crate) fn answer_drawn(&mut self) {
        let drawn: Vec<_> =
            self.calls.extract_if(.., |(_, waiting)| matches!(waiting, Waiting::Drawn)).collect();
        drawn.into_iter().for_each(|(id, _)| self.answer(Some(id), Answer::Nothing));
    }

    pub(crate) fn calls_need_time(&self) -> bool {
        self.calls.iter().any(|(_, waiting)| match waiting {
            Waiting::Drawn => self.system.hidden && !self.navigation.is_waiting(),
            other => matches!(other, Waiting::Job(_)),
        })
    }
}

fn job<T: 'static>(work: impl Future<Output = Result<T>> + 'static, wrap: fn(T) -> Answer) -> Waiting {
    Waiting::Job(Job::new(async move { work.await.map(wrap) }))
}

fn data(data: &Data) -> Answer {
    let rows = |points| Rows { columns: data.features.len() + 1, values: data.labelled_rows(points) };
    Answer::Data {
        features: data.features.iter().map(|feature| feature.name.clone()).collect(),
        classes: data.classes().to_vec(),
        train: rows(data.train_points()),
        test: rows(data.test_points()),
    }
}
