//! Lists of hidden widths: read from text, counted, and matched to a budget.

use crate::data::Data;
use crate::settings::MAX_WIDTH;
use crate::{Error, Result};

/// Of a network with these sizes from input to output.
pub fn parameters(sizes: &[usize]) -> usize {
    sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum()
}

/// Networks of depth 1 to 4, each with the even width that comes nearest to `budget` parameters.
pub fn matched(budget: usize, data: &Data) -> Vec<Vec<usize>> {
    let nearest = |depth| {
        (1..=MAX_WIDTH).map(|width| vec![width; depth]).min_by_key(|layers| {
            parameters(&[&[data.inputs.nrows()], &layers[..], &[data.head().outputs()]].concat())
                .abs_diff(budget)
        })
    };
    (1..=4).filter_map(nearest).collect()
}

/// Reads widths such as `10, 10` or `[4-4-4]`. `none` is a network without a hidden layer.
pub fn parse(text: &str) -> Result<Vec<usize>> {
    if ["none", "0"].iter().any(|word| text.trim().eq_ignore_ascii_case(word)) {
        return Ok(vec![]);
    }
    let words = text
        .split(|letter: char| letter.is_whitespace() || ",;-[]".contains(letter))
        .filter(|word| !word.is_empty());
    let refusal = || {
        Error(format!(
            "\"{text}\" is not a list of hidden widths. Write whole numbers with commas, such as 10, 10."
        ))
    };
    words.map(|word| word.parse().map_err(|_| refusal())).collect()
}

/// The reverse of [`parse`].
pub fn spell(layers: &[usize], separator: &str) -> String {
    if layers.is_empty() {
        "none".into()
    } else {
        layers.iter().map(usize::to_string).collect::<Vec<_>>().join(separator)
    }
}
