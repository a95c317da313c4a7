//! The reader, as a worker runs it: it keeps one file, and answers requests about it.

use crate::{Options, Reading};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use unspiral_core::{Error, Result};

/// Requests and their answers cross as MessagePack.
#[derive(Serialize, Deserialize)]
pub enum Request {
    Preview(Options),
    Table { name: String, options: Options },
}

#[derive(Default)]
pub struct TableFile {
    text: Option<Result<Rc<str>>>,
    reading: Option<Reading>,
}

impl TableFile {
    /// The file comes with the first request.
    pub fn answer(&mut self, request: &[u8], file: Vec<u8>) -> Result<Vec<u8>> {
        let text = self.text.get_or_insert_with(move || crate::decode(&file).map(Rc::from)).clone()?;
        let request: Request = rmp_serde::from_slice(request).map_err(|error| Error(error.to_string()))?;
        let (Request::Preview(options) | Request::Table { options, .. }) = &request;
        // The text is read again only if it is to be cut up differently.
        let known = self.reading.take().filter(|reading| reading.form == options.form);
        let reading = self.reading.insert(known.map_or_else(|| Reading::new(text, options.form), Ok)?);
        let answer = match &request {
            Request::Preview(options) => rmp_serde::to_vec_named(&reading.preview(options)?),
            Request::Table { name, options } => rmp_serde::to_vec_named(&reading.table(name, options)?),
        };
        Ok(answer.expect("plain data can be encoded"))
    }
}
