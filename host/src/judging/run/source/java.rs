//! Finding the names that Java's tools insist on: the file's, and the main class's.

/// What a source file declares.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Names {
    /// The public class, for which `javac` wants the file named.
    pub(super) public: Option<String>,
    /// The class with `main`, as `java` takes it, such as `homework.Outer$Inner`.
    pub(super) main: Option<String>,
}

impl Names {
    pub(super) fn of(source: &str) -> Self {
        let tokens = tokens(source);
        let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
        // For each open brace, the class whose body it opens, if any.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        for declaration in tokens.split_inclusive(|token| matches!(*token, "{" | "}" | ";")) {
            match declaration {
                ["package", name @ .., ";"] => package = name.concat() + ".",
                [.., "}"] => drop(scopes.pop()),
                [head @ .., "{"] => {
                    let class = declared_class(head);
                    if scopes.is_empty() && head.contains(&"public") {
                        public = public.or(class);
                    }
                    if is_main(head) {
                        let classes = scopes.iter().copied().collect::<Option<Vec<_>>>();
                        mains.extend(classes.map(|classes| (head.contains(&"static"), classes)));
                    }
                    scopes.push(class);
                }
                _ => {}
            }
        }
        // A helper class may have a `main` of its own, left from trying it out.
        let main = mains.iter().min_by_key(|(is_static, classes)| {
            (!is_static, classes.first() != public.as_ref(), classes[..] != ["Main"], classes.len())
        });
        let main = main.filter(|(_, classes)| !classes.is_empty());
        Self {
            public: public.map(String::from),
            main: main.map(|(_, classes)| package + &classes.join("$")),
        }
    }
}

fn declared_class<'a>(head: &[&'a str]) -> Option<&'a str> {
    head.windows(2).find_map(|pair| match *pair {
        ["class" | "interface" | "enum" | "record", name] if name.starts_with(is_in_word) => {
            Some(name)
        }
        _ => None,
    })
}

fn is_main(head: &[&str]) -> bool {
    let takes_arguments = head.contains(&"String") || !head.contains(&"static");
    takes_arguments && head.windows(3).any(|words| words == ["void", "main", "("])
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single marks, without comments and quoted text.
fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("//") {
            rest = comment.split_once(['\n', '\r']).unwrap_or_default().1;
        } else if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").unwrap_or_default().1;
        } else if let Some(quote) = ["\"\"\"", "\"", "'"].iter().find(|it| rest.starts_with(**it)) {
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

#[cfg(test)]
mod tests {
    use super::Names;

    #[test]
    fn finds_the_public_class_and_the_one_with_main() {
        for (source, public, main) in [
            ("class A { MAIN }", None, Some("A")),
            (
                "package a . b; import c.*; public final class A<T> { MAIN }",
                Some("A"),
                Some("a.b.A"),
            ),
            ("public class A { } class B { MAIN }", Some("A"), Some("B")),
            ("class B { MAIN } public class A { MAIN }", Some("A"), Some("A")),
            ("class B { MAIN } class Main { MAIN }", None, Some("Main")),
            ("class A { public static class B { MAIN } }", None, Some("A$B")),
            ("// public class X {\r/* package y; */ enum A { ; MAIN }", None, Some("A")),
            (r#"class A { char c = '}', d = '\''; String s = "\"}\\"; MAIN }"#, None, Some("A")),
            ("class A { String s = \"\"\"\n \" } \"\"\"; MAIN }", None, Some("A")),
            (r#"@SuppressWarnings({"a"}) public class É { MAIN }"#, Some("É"), Some("É")),
            (r#"public @SuppressWarnings("a") class A { MAIN }"#, Some("A"), Some("A")),
            (
                "public class A { static void main(int n) {} } class B { MAIN }",
                Some("A"),
                Some("B"),
            ),
            ("} } class A { \"", None, None),
        ] {
            let names =
                Names::of(&source.replace("MAIN", "public static void main(String[] a) {}"));
            assert_eq!(
                (names.public.as_deref(), names.main.as_deref()),
                (public, main),
                "{source}"
            );
        }
    }
}
