//! From the files of a model, or of a run's checkpoints, to an [`ImportedModel`].

use super::dense::DenseNetwork;
use super::{NamedFile, listed, onnx};
use unspiral_core::data::imported::ImportedModel;
use unspiral_core::{Error, Result, ensure};

const MEGABYTE: f64 = 1024.0 * 1024.0;
/// Four times the largest network that the lab takes, in double precision.
const MOST_BYTES: f64 = 32.0 * MEGABYTE;
const MOST_BYTES_IN_ALL: f64 = 256.0 * MEGABYTE;

fn has_ending(name: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// Whether a file with this name and these first bytes is meant as a model. An ONNX file starts with its version.
pub fn is_model(name: &str, start: &[u8]) -> bool {
    has_ending(name, &[".onnx"])
        || has_ending(name, NATIVE)
        || (start.first() == Some(&8) && !holds_weights(name))
}

/// Whether a file that comes with a model is named as exporters name the weights. Alone, it may be a table.
pub fn holds_weights(name: &str) -> bool {
    has_ending(name, &[".onnx.data", "_data", ".bin"])
}

/// The frameworks' own formats, which only they can read.
const NATIVE: &[&str] = &[".pt", ".pth", ".ckpt", ".safetensors", ".h5", ".keras", ".joblib", ".tflite"];

/// For a check before the files are read.
pub fn check_sizes<'a>(files: impl IntoIterator<Item = (&'a str, f64)>) -> Result<()> {
    let mut total = 0.0;
    for (name, size) in files {
        ensure!(
            size <= MOST_BYTES,
            "{} has {} MB; the limit for a model is 32 MB.",
            called(name),
            (size / MEGABYTE).ceil()
        );
        total += size;
    }
    ensure!(total <= MOST_BYTES_IN_ALL, "The checkpoints have more than the limit of 256 MB together.");
    Ok(())
}

fn called(name: &str) -> &str {
    if name.is_empty() { "Your model" } else { name }
}

/// Several models are the checkpoints of one run, in order. Other files hold their weights.
pub fn import(files: &[NamedFile]) -> Result<ImportedModel> {
    let is_listed = |file: &NamedFile| file.bytes.starts_with(b"{") && !holds_weights(file.name);
    let models: Vec<_> =
        files.iter().filter(|file| is_model(file.name, file.bytes) || is_listed(file)).collect();
    let last = models.last().copied().or(files.first()).ok_or(Error("There is no model to open.".into()))?;
    let refusal = |file: &NamedFile, Error(cause)| {
        Error(format!("{} cannot be opened, because {cause}", called(file.name)))
    };
    let read = |file: &NamedFile| -> Result<DenseNetwork> {
        ensure!(!has_ending(file.name, NATIVE), "the lab reads only ONNX models. Export it to ONNX first.");
        ensure!(!holds_weights(file.name), "it holds only weights. Open it together with its .onnx file.");
        let network = if is_listed(file) { listed::read(file.bytes) } else { onnx::read(file.bytes, files) }?;
        network.shape().check().map(|()| network)
    };
    let network = read(last).map_err(|cause| refusal(last, cause))?;
    let mut model = ImportedModel {
        name: called(last.name).into(),
        shape: network.shape(),
        scaling: network.scaling.clone(),
        features: network.features.clone(),
        classes: network.classes.clone(),
        checkpoints: vec![],
    };
    for file in &models[..models.len().saturating_sub(1)] {
        let earlier = read(file).and_then(|earlier| {
            let is_alike = earlier.shape() == model.shape
                && (earlier.terms.is_empty() || earlier.scaling == model.scaling);
            ensure!(is_alike, "its layers are not those of the last checkpoint. Open one model at a time.");
            Ok(earlier.checkpoint(&model.scaling))
        });
        model.checkpoints.push(earlier.map_err(|cause| refusal(file, cause))?);
    }
    model.checkpoints.push(network.checkpoint(&model.scaling));
    model.check().map_err(|cause| refusal(last, cause))?;
    Ok(model)
}
