use std::fmt::Display;

/// A figure could not be drawn or encoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot draw a figure: {cause}")]
pub struct FigureError {
    kind: FigureErrorKind,
    cause: String,
}

/// The step at which a figure failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FigureErrorKind {
    /// Its shapes and words could not be laid out.
    Drawing,
    /// It has more pixels than a picture can hold. SVG and PDF have no such limit.
    TooLarge,
    /// It could not be encoded as PNG or PDF.
    Encoding,
}

impl FigureError {
    /// What went wrong, for a program.
    pub const fn kind(&self) -> FigureErrorKind {
        self.kind
    }

    pub(crate) fn drawing(cause: impl Display) -> FigureError {
        FigureError { kind: FigureErrorKind::Drawing, cause: cause.to_string() }
    }

    pub(super) fn too_large() -> FigureError {
        FigureError { kind: FigureErrorKind::TooLarge, cause: "it is too large".to_owned() }
    }

    pub(super) fn encoding(cause: impl Display) -> FigureError {
        FigureError { kind: FigureErrorKind::Encoding, cause: cause.to_string() }
    }
}

#[cfg(test)]
mod tests {
    use super::FigureErrorKind;
    use crate::figure::{Figure, Paper};

    #[test]
    fn each_failure_has_its_kind() {
        let kind = |height, body| Figure::new("", Paper::Print, height, body).png().unwrap_err().kind();
        assert_eq!(kind(100, "<g>"), FigureErrorKind::Drawing);
        assert_eq!(kind(1_000_000, ""), FigureErrorKind::TooLarge);
    }
}
