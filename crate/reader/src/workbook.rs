//! Turns each sheet of a workbook into CSV text, with a line for each of its rows.

use calamine::{Data, Range, Reader, open_workbook_auto_from_rs};
use std::io::Cursor;
use unspiral_core::{Error, Result, ensure};

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The names and the texts of the sheets that are not empty.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, String)>> {
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        Error(
            "This is an archive, or a workbook that is damaged or has a password. Open it, copy the table's cells \
             and paste them here, or save it as CSV."
                .into(),
        )
    })?;
    let mut sheets = vec![];
    for name in workbook.sheet_names() {
        let cells = workbook
            .worksheet_range(&name)
            .map_err(|error| Error(format!("The sheet \"{name}\" cannot be read: {error}")))?;
        sheets.extend((!cells.is_empty()).then(|| (name, as_csv(&cells))));
    }
    ensure!(!sheets.is_empty(), "The workbook is empty.");
    Ok(sheets)
}

fn as_csv(cells: &Range<Data>) -> String {
    let blank_rows = cells.start().map_or(0, |(row, _)| row as usize);
    let mut writer = csv::Writer::from_writer(vec![b'\n'; blank_rows]);
    for row in cells.rows() {
        writer.write_record(row.iter().map(spell)).expect("a range's rows are equally long");
    }
    String::from_utf8(writer.into_inner().expect("memory can be written to")).expect("the cells are text")
}

fn spell(cell: &Data) -> String {
    match cell {
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}").trim_end_matches(" 00:00").into()
        }
        other => other.to_string().replace(['\n', '\r', '\0'], " "),
    }
}
