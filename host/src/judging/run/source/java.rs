//! Finding the names that Java's tools insist on: the file's, and the main class's.

use super::tokens::{is_in_word, tokens};

/// What a source file declares.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Names {
    /// Those that lie in no other.
    pub(crate) classes: Vec<String>,
    /// The public class, for which `javac` wants the file named.
    pub(super) public: Option<String>,
    /// The class with `main`, as `java` takes it, such as `homework.Outer$Inner`.
    pub(super) main: Option<String>,
}

impl Names {
    pub(crate) fn of(source: &str) -> Self {
        let tokens = tokens(source);
        let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
        let mut outermost = Vec::new();
        // For each open brace, the class whose body it opens, if any.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        for declaration in tokens.split_inclusive(|token| matches!(*token, "{" | "}" | ";")) {
            match declaration {
                ["package", name @ .., ";"] => package = name.concat() + ".",
                [.., "}"] => drop(scopes.pop()),
                [head @ .., "{"] => {
                    let class = declared_class(head);
                    if scopes.is_empty() {
                        outermost.extend(class.map(String::from));
                        public = public.or(class.filter(|_| head.contains(&"public")));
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
            classes: outermost,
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
