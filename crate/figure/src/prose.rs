//! A lesson's Markdown as a list of pieces. Lessons come from anyone, so no piece is HTML or makes a request.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay, MaxExpansions};
use pulldown_cmark::{Event, Options, Parser, Tag, TextMergeStream};
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::{Error, Result, choices, ensure};

const MOST_LETTERS: usize = 10_000;
/// A formula is read recursively, and the browser lays out nested elements so.
const LONGEST_FORMULA: usize = 500;
const DEEPEST: usize = 20;

choices! {
    /// What a name in braces stands for.
    Figure {
        Epoch = "epoch" "epoch",
        Architecture = "architecture" "network",
        Parameters = "parameters" "parameters",
        ParameterSum = "parameterSum" "parameters",
        Accuracy = "accuracy" "accuracy",
        TrainAccuracy = "trainAccuracy" "training accuracy",
        Loss = "loss" "loss",
        TestLoss = "testLoss" "test loss",
        PcaLoss = "pcaLoss" "PCA's loss",
        Regions = "regions" "cut into",
        Probes = "probes" "probes",
        PcaVariance = "pcaVariance" "variance kept",
        PcaAccuracy = "pcaAccuracy" "line in the PCA plane",
        GradientRatio = "gradientRatio" "ratio of the gradients",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum Piece {
    /// The element with this tag holds all up to its `Close`.
    Open(&'static str),
    /// The same for a link to this http or https address.
    Link(String),
    Close,
    Text(String),
    /// MathML.
    Formula(String),
    /// It becomes text before the page gets it.
    #[serde(skip)]
    Figure(Figure),
}

pub fn read(markdown: &str) -> Result<Vec<Piece>> {
    ensure!(markdown.chars().count() <= MOST_LETTERS, "The text has more than the limit of 10,000 letters.");
    let (mut pieces, mut depth) = (vec![], 0);
    for event in TextMergeStream::new(Parser::new_ext(markdown, Options::ENABLE_MATH)) {
        match event {
            Event::Start(tag) => {
                depth += 1;
                ensure!(depth <= DEEPEST, "The text has lists or quotes more than {DEEPEST} deep.");
                pieces.push(opening(tag));
            }
            Event::End(_) => {
                depth -= 1;
                pieces.push(Piece::Close);
            }
            Event::Text(text) if pieces.last() != Some(&Piece::Open("pre")) => add_text(&mut pieces, &text)?,
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                pieces.push(Piece::Text(text.to_string()))
            }
            Event::Code(text) => pieces.extend(code(&text)),
            Event::InlineMath(latex) => pieces.extend(formula(&latex, MathDisplay::Inline)),
            Event::DisplayMath(latex) => pieces.extend(formula(&latex, MathDisplay::Block)),
            Event::HardBreak | Event::Rule => pieces.extend([Piece::Open("br"), Piece::Close]),
            _ => pieces.push(Piece::Text(" ".into())),
        }
    }
    Ok(pieces)
}

fn opening(tag: Tag) -> Piece {
    let is_web =
        |address: &str| ["http://", "https://"].iter().any(|start| address.to_lowercase().starts_with(start));
    Piece::Open(match tag {
        Tag::Link { dest_url, .. } if is_web(&dest_url) => return Piece::Link(dest_url.to_string()),
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(None) => "ul",
        Tag::List(Some(_)) => "ol",
        Tag::Item => "li",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        // Of an image or another kind of link, only the words are left.
        _ => "span",
    })
}

fn code(text: &str) -> Vec<Piece> {
    vec![Piece::Open("code"), Piece::Text(text.into()), Piece::Close]
}

/// A formula that cannot be read is shown as it was written.
fn formula(latex: &str, display: MathDisplay) -> Vec<Piece> {
    // A formula that defines commands could grow without bound.
    let config = MathCoreConfig { max_expansions: MaxExpansions(0), ..MathCoreConfig::default() };
    let converter = LatexToMathML::new(config).ok().filter(|_| latex.len() <= LONGEST_FORMULA);
    let converted = converter.and_then(|converter| converter.convert_with_local_state(latex, display).ok());
    converted.map_or_else(|| code(&format!("${latex}$")), |formula| vec![Piece::Formula(formula.mathml)])
}

/// Braces around one word make a figure. Others, as in {0, 1}, are text.
fn add_text(pieces: &mut Vec<Piece>, text: &str) -> Result<()> {
    let is_name =
        |(_, name): &(&str, &str)| name.len() > 2 && name.chars().all(|letter| letter.is_ascii_alphabetic());
    for part in text.split_inclusive('}') {
        match part.strip_suffix('}').and_then(|open| open.rsplit_once('{')).filter(is_name) {
            Some((before, name)) => pieces.extend([Piece::Text(before.into()), Piece::Figure(figure(name)?)]),
            None => pieces.push(Piece::Text(part.into())),
        }
    }
    Ok(())
}

fn figure(name: &str) -> Result<Figure> {
    let known: Vec<&str> = Figure::ALL.iter().map(|figure| figure.name()).collect();
    let found = Figure::ALL.iter().copied().find(|figure| figure.name() == name);
    found
        .ok_or_else(|| Error(format!("There is no figure {{{name}}}. The figures are {}.", known.join(", "))))
}
