//! A fault, and how it is shown in its line.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;

use super::line::{Line, Span};

pub(crate) struct Fault {
    line: Line,
    span: Span,
    title: String,
    /// What belongs there.
    label: String,
}

/// A fault for `--json`.
#[derive(Serialize)]
pub(crate) struct Record<'f> {
    line: usize,
    /// In bytes, from 1.
    column: usize,
    message: &'f str,
    hint: &'f str,
}

impl Fault {
    pub(crate) fn new(
        line: &Line,
        span: Span,
        title: impl Into<String>,
        label: impl Into<String>,
    ) -> Self {
        Self { line: line.clone(), span, title: title.into(), label: label.into() }
    }

    pub(crate) fn position(&self) -> (usize, usize) {
        (self.line.number, self.span.start)
    }

    pub(crate) fn record(&self) -> Record<'_> {
        let (line, offset) = self.position();
        Record { line, column: offset + 1, message: &self.title, hint: &self.label }
    }

    /// In the manner of a compiler, with styles.
    pub(crate) fn render(&self, file: &str) -> String {
        let Self { line, span, title, label } = self;
        let [start, end] = [span.start, span.end].map(|at| visible(&line.text[..at]).len());
        let source = visible(&line.text) + if line.is_cut { "...\n" } else { "\n" };
        let snippet = Snippet::source(source)
            .path(file)
            .line_start(line.number)
            .annotation(AnnotationKind::Primary.span(start..end).label(label));
        Renderer::styled().render(&[Level::ERROR.primary_title(title).element(snippet)])
    }
}

/// Valid input is printable ASCII, so every other byte is spelled out.
fn visible(bytes: &[u8]) -> String {
    let spell = |&byte: &u8| match byte {
        b' '..=b'~' => char::from(byte).to_string(),
        _ => byte.escape_ascii().to_string(),
    };
    bytes.iter().map(spell).collect()
}
