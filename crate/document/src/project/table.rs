//! A table as a project holds it. Each column has its own checksum, so that only one is held as text at a time.

use super::sealed::Sealed;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::rc::Rc;
use unspiral_core::data::table::{Column, Origin, Table};

/// One that has been read has passed [`Table::check`].
#[derive(Clone)]
pub struct TableRecord(pub Rc<Table>);

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "C: serde::de::DeserializeOwned, O: serde::de::DeserializeOwned"))]
struct Parts<C, O> {
    about: Sealed<About>,
    /// The label comes first.
    columns: Vec<Sealed<C>>,
    origin: Option<Sealed<O>>,
}

#[derive(Serialize, Deserialize)]
struct About {
    name: String,
    columns: usize,
    #[serde(default)]
    picture: Option<[usize; 2]>,
}

impl Serialize for TableRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Table { name, columns, label, picture, origin } = &*self.0;
        let about = Sealed(About { name: name.clone(), columns: columns.len() + 1, picture: *picture });
        Parts {
            about,
            columns: [label].into_iter().chain(columns).map(Sealed).collect(),
            origin: Some(Sealed(origin)),
        }
        .serialize(serializer)
    }
}

impl<'a> Deserialize<'a> for TableRecord {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let Parts::<Column, Origin> { about: Sealed(about), columns, origin } =
            Parts::deserialize(deserializer)?;
        let mut columns: Vec<Column> = columns.into_iter().map(|column| column.0).collect();
        if columns.is_empty() || columns.len() != about.columns {
            return Err(D::Error::custom("its table lacks columns"));
        }
        let origin = origin.map(|origin| origin.0).unwrap_or_default();
        let table =
            Table { name: about.name, label: columns.remove(0), columns, picture: about.picture, origin };
        table.check().map_err(|error| D::Error::custom(error.0.trim_end_matches('.')))?;
        Ok(Self(table.into()))
    }
}
