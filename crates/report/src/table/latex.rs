//! A table as LaTeX that needs no package.

use super::Table;
use crate::words::characters;

/// A column of text with more characters than this wraps.
const LONGEST_ON_ONE_LINE: usize = 22;

/// A table of up to this many characters a line has room for larger type and wider gaps.
const ROOMY_WIDTH: usize = 72;

/// Rows after this many continue in another float, since a float cannot cross a page.
const MOST_LINES: usize = 48;

impl Table {
    pub(crate) fn latex(&self) -> String {
        self.latex_at("htbp")
    }

    /// `placement` says where the table may float to.
    pub(crate) fn latex_at(&self, placement: &str) -> String {
        let longest =
            |index: usize| self.rows.iter().map(|row| printed_length(&row[index].shown)).fold(0, usize::max);
        let wraps: Vec<bool> = (0..self.columns.len())
            .map(|index| self.columns[index].is_text && longest(index) > LONGEST_ON_ONE_LINE)
            .collect();
        let layout = self.columns.iter().zip(&wraps).map(|(column, wraps)| match (column.is_text, wraps) {
            (_, true) => "p{3.6cm}",
            (true, _) => "l",
            (false, _) => "r",
        });
        let layout: String = layout.collect();
        let line = |cells: Vec<&str>| {
            let cells = cells
                .iter()
                .zip(&wraps)
                .map(|(text, &wraps)| if wraps { wrapped(text) } else { escape(text) });
            format!("    {} \\\\\n", cells.collect::<Vec<_>>().join(" & "))
        };
        let headings = line(self.columns.iter().map(|column| &*column.heading).collect());
        let lines_a_row = (0..wraps.len()).filter(|&index| wraps[index]).map(|index| longest(index) / 20 + 1);
        let rows_a_float = (MOST_LINES / lines_a_row.fold(1, usize::max)).max(1);
        let width = self
            .columns
            .iter()
            .enumerate()
            .map(|(index, column)| longest(index).max(column.heading.len()) + 2);
        let (font, gap) =
            if width.sum::<usize>() <= ROOMY_WIDTH { ("small", 6) } else { ("footnotesize", 3) };
        let float = |(part, rows): (usize, &[Vec<super::Cell>])| {
            let rows: String =
                rows.iter().map(|row| line(row.iter().map(|cell| &*cell.shown).collect())).collect();
            let caption = match part {
                0 => format!("\\caption{{{}}}\\label{{tab:{}}}", escape(&self.caption), self.name),
                _ => "\\addtocounter{table}{-1}\\caption{Continued.}".to_owned(),
            };
            // LaTeX holds back only so many floats.
            let flush = if part % 8 == 7 { "\\clearpage\n" } else { "" };
            // The box centres a table that is wider than the text, where it would hang into one margin.
            format!(
                "\\begin{{table}}[{placement}]\n  \\centering\\{font}\\setlength{{\\tabcolsep}}{{{gap}pt}}\n  {caption}\n  \
                 \\smallskip\\makebox[\\linewidth]{{\\begin{{tabular}}{{{layout}}}\n    \\hline\n{headings}    \\hline\n\
                 {rows}    \\hline\n  \\end{{tabular}}}}\n\\end{{table}}\n{flush}"
            )
        };
        self.rows.chunks(rows_a_float).enumerate().map(float).collect()
    }
}

/// Says which characters of `tables` pdfLaTeX prints as their codes.
pub(crate) fn latex_warning(tables: &[Table]) -> Option<String> {
    let cells = tables.iter().flat_map(|table| table.rows.iter().flatten());
    let coded = characters(cells.flat_map(|cell| cell.shown.chars()).filter(|&c| is_coded(c)).collect())?;
    Some(format!(
        "pdfLaTeX prints {coded} in the .tex files as [U+…]; use LuaLaTeX or XeLaTeX with a suitable font"
    ))
}

/// Whether pdfLaTeX prints `c` as its code.
fn is_coded(c: char) -> bool {
    symbol(' ', c).is_none()
}

/// In letters of average width. A code such as `[U+4E2D]` takes the room of about ten.
fn printed_length(text: &str) -> usize {
    text.chars().map(|c| if is_coded(c) { 10 } else { 1 }).sum()
}

/// Text that may break after any punctuation, and inside a long word.
fn wrapped(text: &str) -> String {
    let (mut latex, mut run) = (String::new(), 0);
    for c in text.chars() {
        latex += &escape(c.encode_utf8(&mut [0; 4]));
        run = if c.is_alphanumeric() && !is_coded(c) && run < 14 { run + 1 } else { 0 };
        latex += if run == 0 && c != ' ' { "\\allowbreak{}" } else { "" };
    }
    format!("\\parbox[t]{{\\linewidth}}{{\\raggedright {latex}\\strut}}")
}

pub(crate) fn escape(text: &str) -> String {
    // pdfLaTeX stops at a character that it has no font for; LuaLaTeX and XeLaTeX do not.
    let code = |c| format!("\\ifdefined\\Umathchar {c}\\else{{[U+{:04X}]}}\\fi{{}}", u32::from(c));
    let with_previous = [' '].into_iter().chain(text.chars()).zip(text.chars());
    with_previous.map(|(previous, c)| symbol(previous, c).unwrap_or_else(|| code(c))).collect()
}

/// How every LaTeX writes `c` after `previous`, if it can.
fn symbol(previous: char, c: char) -> Option<String> {
    Some(match (previous, c) {
        (_, '#' | '$' | '%' | '&' | '_' | '{' | '}') => format!("\\{c}"),
        (_, '\\') => "\\textbackslash{}".to_owned(),
        (_, '~') => "\\textasciitilde{}".to_owned(),
        (_, '^') => "\\textasciicircum{}".to_owned(),
        (_, '<') => "\\textless{}".to_owned(),
        (_, '>') => "\\textgreater{}".to_owned(),
        (_, '|') => "\\textbar{}".to_owned(),
        (_, '"' | '`') => format!("\\texttt{{\\char{}}}", if c == '"' { 34 } else { 18 }),
        // Braces stop a ligature, and stop the end of the row above from taking an option.
        ('-', '-') | ('\'', '\'') | (_, '[' | '*') => format!("{{{c}}}"),
        (_, '−') => "$-$".to_owned(),
        (_, '–') => "--".to_owned(),
        (_, '≥') => "$\\geq$".to_owned(),
        (_, '≤') => "$\\leq$".to_owned(),
        (_, 'µ') => "$\\mu$".to_owned(),
        (_, ' '..='~') => c.to_string(),
        (_, '…') => "\\ldots{}".to_owned(),
        // LaTeX's first font lacks these, and its own second one has them.
        _ if "ÐðÞþĄąĐđĘęĮįŊŋŲų«»‚„".contains(c) => {
            format!("{{\\ifdefined\\Umathchar\\else\\fontencoding{{T1}}\\selectfont\\fi {c}}}")
        }
        (_, 'À'..='ž' | 'Ǎ'..='ǔ' | 'Ș'..='ț') if !"ĦħĸĿŀŉŦŧ".contains(c) => c.to_string(),
        (_, '¡' | '¿' | '£' | '§' | '°' | '±' | '—' | '‘' | '’' | '“' | '”') => c.to_string(),
        _ if c.is_control() => " ".to_owned(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::latex_warning;
    use crate::table::{Cell, Column, Table};

    fn table(name: &str) -> Table {
        let (columns, rows) = (vec![Column::text("Agent", "agent")], vec![vec![Cell::text(name)]]);
        Table { name: "names", caption: String::new(), columns, rows }
    }

    #[test]
    fn a_short_name_that_prints_as_long_codes_wraps_and_is_warned_of() {
        let latex = table("山田太郎").latex();
        assert!(latex.contains("{p{3.6cm}}"), "{latex}");
        assert_eq!(latex.matches("]}\\fi{}\\allowbreak{}").count(), 4);
        assert!(latex_warning(&[table("山田太郎")]).unwrap().contains("(U+5C71)"));
        assert_eq!(latex_warning(&[table("Zoë Dvořák Wąs −1 µs")]), None);
    }
}
