//! Splitting a source in C, C++, Java or Rust into words, closely enough to find what it declares.

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single marks, without comments and quoted text.
pub(crate) fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("//") {
            rest = comment.split_once(['\n', '\r']).unwrap_or_default().1;
        } else if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").unwrap_or_default().1;
        } else if let Some(quote) = opening_quote(rest) {
            rest = after_closing(quote, &rest[quote.len()..]);
        } else {
            let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.extend((!first.is_whitespace()).then_some(token));
            rest = after;
        }
    }
    tokens
}

fn opening_quote(text: &str) -> Option<&'static str> {
    let quote = ["\"\"\"", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))?;
    // An apostrophe also marks a lifetime in Rust, and groups digits in C++.
    let is_character = text[1..].starts_with('\\') || text.chars().nth(2) == Some('\'');
    (quote != "'" || is_character).then_some(quote)
}

fn after_closing<'a>(quote: &str, text: &'a str) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(quote) {
            return rest;
        }
        match chars.next() {
            Some('\\') => drop(chars.next()),
            Some(_) => {}
            None => return "",
        }
    }
}
