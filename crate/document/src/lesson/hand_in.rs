//! What a student hands in, as a link. It holds how to make each run, and none of its figures.

use super::packing;
use serde::{Deserialize, Serialize};
use unspiral_core::{Error, Result, ensure};

pub const PREFIX: &str = "handin=";
/// The format's version. It marks the end, and no program takes a digit for punctuation.
const END: &str = ".1";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HandIn {
    /// The lesson's id.
    pub lesson: String,
    pub name: String,
    pub steps: Vec<Attempt>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    /// A link, for a step with a goal.
    pub run: String,
    pub answer: String,
}

impl HandIn {
    /// The part of the address after `#`.
    pub fn write(&self) -> Result<String> {
        ensure!(
            (1..=200).contains(&self.name.trim().chars().count()),
            "Write your name, in up to 200 letters."
        );
        let packed =
            packing::pack(self).ok_or(Error("Your runs and answers are too long for a link.".into()))?;
        Ok(format!("{PREFIX}{packed}{END}"))
    }

    /// Anything may stand before and after the link.
    pub fn read(text: &str) -> Result<Self> {
        let start = starts(text).next().ok_or(Error("This is not a link that Hand in has made.".into()))?;
        // E-mail wraps a long line, and quotes it.
        let rest: String =
            text[start..].chars().filter(|&letter| !letter.is_whitespace() && letter != '>').collect();
        let hand_in = rest.split_once(END).and_then(|(packed, _)| packing::unpack(packed));
        hand_in.ok_or(Error("The link is damaged or cut short.".into()))
    }
}

/// Where each hand-in's own part begins. A mail program may have put its link inside another.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices("handin").filter_map(|(at, word)| {
        let sign = ["=", "%3D", "%3d"].into_iter().find(|sign| text[at + word.len()..].starts_with(sign))?;
        Some(at + word.len() + sign.len())
    })
}

/// Each link in a text, whether it is a hand-in or not, with whatever follows it up to the next.
pub fn links_in(text: &str) -> Vec<String> {
    let (mut links, mut is_open) = (Vec::<String>::new(), false);
    for word in text.split_whitespace() {
        let found: Vec<usize> = starts(word).collect();
        let ends = found.iter().skip(1).copied().chain([word.len()]);
        // The address of a file may have blanks in it, and any address a line break.
        let lacks_hash =
            links.last().is_some_and(|last| !last.contains('#') && starts(last).next().is_none());
        links.pop_if(|_| lacks_hash && !found.is_empty() && !word.contains("://"));
        links.extend(found.iter().zip(ends).map(|(&start, end)| format!("{PREFIX}{}", &word[start..end])));
        if found.is_empty() && word.contains("://") {
            links.push(word.into());
        } else if let Some(last) =
            links.last_mut().filter(|last| found.is_empty() && is_open && !last.contains(END))
        {
            *last += word;
        }
        is_open = !found.is_empty() || (is_open && !word.contains("://"));
    }
    links
}
