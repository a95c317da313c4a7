//! One file, as a worker keeps it to answer requests about it.

use crate::reading::Reading;
use crate::{Decimal, Form, Options, Preview, Separator, text, workbook};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::rc::Rc;
use unspiral_core::data::table::Table;
use unspiral_core::{Error, Result};
use unspiral_document::models::{self, NamedFile};

/// Requests and their answers cross as MessagePack.
#[derive(Serialize, Deserialize)]
pub enum Request {
    Preview(Options),
    Table {
        name: String,
        options: Options,
    },
    /// The file is several, with these names and sizes.
    Model(Vec<(String, usize)>),
}

#[derive(Default)]
pub struct TableFile {
    /// One for a file of text, and one for each sheet of a workbook.
    texts: Vec<Rc<str>>,
    sheets: Vec<String>,
    /// The last one, and the form that was asked for.
    reading: Option<(Form, Reading)>,
    /// Is told each further hundredth of a reading that is done.
    pub on_progress: Option<Box<dyn Fn(f64)>>,
}

impl TableFile {
    pub fn new(bytes: &[u8]) -> Result<Self> {
        text::check_size(bytes.len() as f64)?;
        if !workbook::is_workbook(bytes) {
            return Ok(Self { texts: vec![text::decode(bytes)?.into()], ..Self::default() });
        }
        let (sheets, texts) =
            workbook::sheets(bytes)?.into_iter().map(|(name, text)| (name, Rc::from(text))).unzip();
        Ok(Self { texts, sheets, ..Self::default() })
    }

    pub fn table(&mut self, name: &str, options: &Options) -> Result<Table> {
        self.read(&options.form)?.table(name, options)
    }

    pub fn preview(&mut self, options: &Options) -> Result<Preview> {
        let (sheets, sheet) = (self.sheets.clone(), self.sheet(&options.form)?);
        let mut preview = Preview { sheets, ..self.read(&options.form)?.preview(options) };
        preview.chosen.form.sheet = Some(crate::ColumnName::Index(sheet));
        Ok(preview)
    }

    /// The file comes with the first request.
    pub fn answer(&mut self, request: &[u8], file: Vec<u8>) -> Result<Vec<u8>> {
        let answer = match rmp_serde::from_slice(request).map_err(|error| Error(error.to_string()))? {
            Request::Preview(options) => rmp_serde::to_vec_named(&self.with(file)?.preview(&options)?),
            Request::Table { name, options } => {
                rmp_serde::to_vec_named(&self.with(file)?.table(&name, &options)?)
            }
            Request::Model(sizes) => {
                let mut rest = &file[..];
                let files = sizes.iter().map(|(name, size)| NamedFile {
                    name,
                    bytes: rest.split_off(..*size).unwrap_or_default(),
                });
                rmp_serde::to_vec_named(&models::import(&Vec::from_iter(files))?)
            }
        };
        Ok(answer.expect("plain data can be encoded"))
    }

    fn with(&mut self, file: Vec<u8>) -> Result<&mut Self> {
        if self.texts.is_empty() {
            Self { texts: self.texts, sheets: self.sheets, .. } = Self::new(&file)?;
        }
        Ok(self)
    }

    /// The fullest, unless the user has chosen.
    fn sheet(&self, form: &Form) -> Result<usize> {
        match form.sheet.as_ref().filter(|_| !self.sheets.is_empty()) {
            Some(name) => name.find("sheet", "sheet", &self.sheets),
            None => Ok((0..self.texts.len()).rev().max_by_key(|&sheet| self.texts[sheet].len()).unwrap_or(0)),
        }
    }

    /// The text is read again only if the form has changed.
    fn read(&mut self, form: &Form) -> Result<&Reading> {
        let told = Cell::new(0.0);
        let report = |share: f64| {
            if let Some(tell) = self.on_progress.as_ref().filter(|_| share > told.get() + 0.01) {
                told.set(share);
                tell(share);
            }
        };
        let reading = match self.reading.take().filter(|(known, _)| known == form) {
            Some((_, reading)) => reading,
            None if self.sheets.is_empty() => Reading::new(self.texts[0].clone(), form, &report)?,
            None => {
                let form =
                    Form { separator: Some(Separator::Comma), decimal: Some(Decimal::Point), ..form.clone() };
                Reading::new(self.texts[self.sheet(&form)?].clone(), &form, &report)?
            }
        };
        Ok(&self.reading.insert((form.clone(), reading)).1)
    }
}
