//! What the lab's workers do. It is plain code that runs to its end: the page cancels it by ending the worker.

use crate::wire::{Bytes, Rows, decode, encode};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;
use unspiral_core::comparison::{Design, Race, Trial, data_for};
use unspiral_core::data::Data;
use unspiral_core::lab;
use unspiral_core::run::timeline::{Run, Timeline};
use unspiral_core::settings::Settings;
use unspiral_core::support::work::finish;
use unspiral_core::{Error, Result, choices};
use unspiral_document::lesson::{self, Lesson, marking};
use unspiral_document::project::{self, Project};
use unspiral_document::spreadsheet::{self, Contents};
use unspiral_document::{Experiment, models};
use unspiral_figure::colour::ThemeName;
use unspiral_figure::comparison::chart;
use unspiral_figure::export::{self, Film, Medium};
use unspiral_figure::scene::Scene;

/// The widest preview, in pixels. A browser shrinks a much larger one into specks.
const PREVIEW: usize = 1200;
const STUDY_FIGURE: [f32; 2] = [960.0, 460.0];
/// Pixels for each of its units: sharp enough for print and for HiDPI slides.
const STUDY_DENSITY: f32 = 2.0;

choices! {
    /// What a script can export.
    Kind {
        Gif = "gif" "unspiral.gif",
        Png = "png" "unspiral.png",
        Svg = "svg" "unspiral.svg",
        Video = "video" "unspiral.mp4",
        Onnx = "onnx" "unspiral.onnx",
        Numpy = "numpy" "unspiral_numpy.py",
        Pytorch = "pytorch" "unspiral_pytorch.py",
        Data = "data" "unspiral-data.csv",
        Predictions = "predictions" "unspiral-predictions.csv",
        Activations = "activations" "unspiral-activations.csv",
        Project = "project" "experiment.unspiral",
    }
}

choices! {
    VideoFormat {
        Mp4 = "mp4" "MP4 video",
        Webm = "webm" "WebM video",
    }
}

impl Kind {
    /// For a figure, how its pictures are put together.
    pub fn medium(self) -> Option<Medium> {
        match self {
            Self::Gif => Some(Medium::Gif),
            Self::Video => Some(Medium::Video),
            Self::Png | Self::Svg => Some(Medium::Still),
            _ => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Of the file that comes with it.
    ReadDocument,
    /// The first for each worker brings the lessons.
    Mark {
        lessons: Option<Vec<Lesson>>,
        link: String,
        number: usize,
    },
    /// The first for each worker brings the data.
    Trial {
        data: Option<Project>,
        trial: Trial,
    },
    Predict {
        project: Project,
        rows: Rows,
    },
    Make {
        project: Project,
        theme: ThemeName,
        product: Product,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Document {
    Project(Box<Project>),
    Lessons(Vec<Lesson>),
}

#[derive(Serialize, Deserialize)]
pub enum Product {
    File {
        kind: Kind,
        options: Value,
        video: Option<VideoFormat>,
    },
    /// A figure's last picture.
    Preview {
        medium: Medium,
        options: Value,
    },
    RaceGif,
    StudyPng,
    StudyCsv,
}

pub enum Response {
    Record(Bytes),
    File {
        bytes: Vec<u8>,
        mime: &'static str,
    },
    /// The worker's script paints these, and encodes them as it is told.
    Pictures(Pictures),
}

pub struct Pictures {
    pub pixels: [usize; 2],
    /// How long each stays.
    pub seconds: Vec<f64>,
    pub encoding: Encoding,
    pub draw: Box<dyn FnMut(usize) -> Scene>,
}

pub enum Encoding {
    Png,
    Gif(Box<export::GifWriter>),
    /// Without a format, the first that the browser can encode.
    Video(Option<VideoFormat>),
}

#[derive(Default)]
pub struct Worker {
    /// The data of the last trial, and the settings that it was made for.
    known: Option<(Settings, Rc<Data>)>,
    lessons: Vec<Lesson>,
}

impl Worker {
    pub fn answer(&mut self, request: Vec<u8>, file: &[u8]) -> Result<Response> {
        let parsed = decode(&request)?;
        drop(request);
        Ok(Response::Record(match parsed {
            Request::ReadDocument if !project::is_project(file) && lesson::is_lesson_file(file) => {
                encode(&Document::Lessons(lesson::read(file)?))
            }
            Request::ReadDocument => encode(&Document::Project(Project::of(&project::read(file)?).into())),
            Request::Mark { lessons, link, number } => {
                self.lessons = lessons.unwrap_or(std::mem::take(&mut self.lessons));
                encode(&marking::mark(&self.lessons, &link, number))
            }
            Request::Trial { data, trial } => {
                if let Some(project) = data {
                    let run = run_of(&project.open()?);
                    self.known = Some((run.settings, run.data));
                }
                let (settings, data) = self.known.as_mut().ok_or(Error("The worker has no data.".into()))?;
                (*data, *settings) = (data_for(&trial.settings, settings, data), trial.settings.clone());
                encode(&trial.run(data.clone()))
            }
            Request::Predict { project, rows } => {
                let run = run_of(&project.open()?);
                encode(&Rows::of(&lab::predict(&run.state.network, &run.data, rows.view())))
            }
            Request::Make { project, theme, product } => {
                let mut experiment = project.open()?;
                experiment.view.theme = theme;
                return make(&experiment, product);
            }
        }))
    }
}

fn run_of(Experiment { recipe, .. }: &Experiment) -> Run {
    Run::resumed(recipe.clone(), finish(Data::build(recipe.settings.clone(), recipe.source.clone())).into())
}

fn make(experiment: &Experiment, product: Product) -> Result<Response> {
    let Experiment { epoch, view, comparison, .. } = experiment;
    let study = || comparison.shown_study().cloned().ok_or(Error("No study is shown.".into()));
    match product {
        Product::File { kind, options, video } => match kind.medium() {
            Some(medium) => {
                figure(Film::new(medium, &run_of(experiment), *epoch, view, &options)?, kind, video)
            }
            None => document(experiment, kind, &options),
        },
        Product::Preview { medium, options } => {
            let mut film = Film::new(medium, &run_of(experiment), *epoch, view, &options)?;
            let pixels = film.pixels.map(|length| length * PREVIEW.min(film.pixels[0]) / film.pixels[0]);
            Ok(still(pixels, move || film.picture(film.seconds().len() - 1)))
        }
        Product::RaceGif => {
            let run = run_of(experiment);
            let mut race = Race::new(&comparison.options.plan(Design::Seeds)?, &run.settings, &run.data)?;
            race.go_to(comparison.options.race_epoch);
            figure(Film::of_race(&race, view)?, Kind::Gif, None)
        }
        Product::StudyPng => {
            let (study, theme) = (study()?, view.theme.theme());
            let pixels = STUDY_FIGURE.map(|length| (STUDY_DENSITY * length) as usize);
            Ok(still(pixels, move || chart(&study, theme, STUDY_FIGURE).on_paper(theme)))
        }
        Product::StudyCsv => Ok(Response::File { bytes: spreadsheet::study(&*study()?), mime: "text/csv" }),
    }
}

fn still(pixels: [usize; 2], mut draw: impl FnMut() -> Scene + 'static) -> Response {
    Response::Pictures(Pictures {
        pixels,
        seconds: vec![0.0],
        encoding: Encoding::Png,
        draw: Box::new(move |_| draw()),
    })
}

fn figure(mut film: Film, kind: Kind, video: Option<VideoFormat>) -> Result<Response> {
    let encoding = match kind {
        Kind::Svg => {
            return Ok(Response::File {
                bytes: export::svg(&film.picture(0), film.pixels).into(),
                mime: "image/svg+xml",
            });
        }
        Kind::Gif => Encoding::Gif(export::GifWriter::new(film.pixels, &film.palette)?.into()),
        Kind::Video => Encoding::Video(video),
        _ => Encoding::Png,
    };
    let (pixels, seconds) = (film.pixels, film.seconds());
    Ok(Response::Pictures(Pictures {
        pixels,
        seconds,
        encoding,
        draw: Box::new(move |index| film.picture(index)),
    }))
}

fn document(experiment: &Experiment, kind: Kind, options: &Value) -> Result<Response> {
    if kind == Kind::Project {
        return Ok(Response::File { bytes: project::write(experiment), mime: "application/json" });
    }
    let mut timeline = Timeline::new(run_of(experiment));
    timeline.reach(experiment.epoch);
    let snapshot = timeline.snapshot();
    let (state, data) = (&*snapshot.state, &*snapshot.data);
    let (bytes, mime) = match kind {
        Kind::Onnx => (models::onnx(&state.network, data), "application/octet-stream"),
        Kind::Numpy => (models::numpy(state, data).into(), "text/x-python"),
        Kind::Pytorch => (models::pytorch(state, data).into(), "text/x-python"),
        Kind::Predictions => (spreadsheet::csv(&snapshot, Contents::Predictions, options)?, "text/csv"),
        Kind::Activations => (spreadsheet::csv(&snapshot, Contents::Activations, options)?, "text/csv"),
        _ => (spreadsheet::csv(&snapshot, Contents::Data, options)?, "text/csv"),
    };
    Ok(Response::File { bytes, mime })
}
