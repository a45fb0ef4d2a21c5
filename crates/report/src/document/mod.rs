//! The Results section of a student's report, for Word and for LaTeX. With two agents it is one A4 page.

mod word;

use std::slice;

use crate::contents::figures::Chart;
use crate::table::{Table, latex_text};
use crate::{Figure, ReportError};

/// It states results only: the discussion is the student's.
pub(crate) struct Document {
    pub(crate) paragraphs: Vec<String>,
    pub(crate) tables: Vec<Table>,
    /// Drawn for [`Paper::Document`](crate::figure::Paper::Document), so each one's title is its caption.
    pub(crate) charts: Vec<Chart>,
}

impl Document {
    /// results.docx, results.tex and the latter's figures, by their paths inside the report's folder.
    pub(crate) fn files(&self) -> Result<Vec<(String, Vec<u8>)>, ReportError> {
        let mut files = vec![
            ("results.docx".to_owned(), word::package(self)?),
            ("results.tex".to_owned(), self.latex().into()),
        ];
        for chart in &self.charts {
            files.push((figure_path(chart), Figure::pdf(slice::from_ref(&chart.figure))?));
        }
        Ok(files)
    }

    fn latex(&self) -> String {
        let mut body = String::new();
        for paragraph in &self.paragraphs {
            body += &format!("\\noindent {}\\par\\smallskip\n\n", latex_text(paragraph));
        }
        body.extend(self.tables.iter().map(|table| table.latex_at("!ht")));
        for chart in &self.charts {
            body += &format!(
                "\\begin{{figure}}[!ht]\n  \\centering\\includegraphics[width=\\linewidth]{{{}}}\n  \
                 \\caption{{{}}}\\label{{fig:{}}}\n\\end{{figure}}\n",
                figure_path(chart),
                latex_text(chart.figure.title()),
                chart.name,
            );
        }
        format!(
            "{LATEX_PREAMBLE}\\begin{{document}}\n\\section*{{Results}}\n\\sloppy\n{body}\\end{{document}}\n"
        )
    }
}

const LATEX_PREAMBLE: &str = r"% Compile this in its own folder, or copy what follows \begin{document} into your report.
\documentclass[a4paper,10pt]{article}
\usepackage[hmargin=25mm,vmargin=20mm]{geometry}
\usepackage{graphicx}
\setlength{\intextsep}{6pt}
\setlength{\abovecaptionskip}{2pt}
";

fn figure_path(chart: &Chart) -> String {
    format!("figures/results-{}.pdf", chart.name)
}
