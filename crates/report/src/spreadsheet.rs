//! CSV files that are safe to open in a spreadsheet.

pub use crate::table::inert;

/// A value in a CSV file.
#[derive(Debug)]
pub enum Field {
    /// Text, which a spreadsheet will not run as a formula.
    Text(String),
    /// A number, or an empty field.
    Number(Option<f64>),
}

/// A whole CSV file.
pub fn csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [Field; N]>) -> String {
    let text = |field| match field {
        Field::Text(text) => inert(&reversi_engine::words::printable(&text)),
        Field::Number(number) => number.map(|number| (number + 0.0).to_string()).unwrap_or_default(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in std::iter::once(header.map(String::from)).chain(rows.map(|row| row.map(text))) {
        writer.write_record(row).expect("memory takes any bytes, and the rows are equally long");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any bytes")).into_owned()
}
