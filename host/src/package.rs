//! What a [problem package](https://www.kattis.com/problem-package-format/) holds beside its test data.

use std::path::{self, Path};

use crate::shapes::{Rng, Suite};

/// One problem's part.
pub(crate) struct Contents {
    /// Where the problem first appeared.
    pub(crate) source: &'static str,
    /// In LaTeX. It shows the picture.
    pub(crate) statement: &'static str,
    /// The sample as `sidestep show` draws it, as PNG, since no judge takes SVG.
    pub(crate) picture: &'static [u8],
    /// In the language of `checktestdata`.
    pub(crate) validator: &'static str,
    /// In C++.
    pub(crate) solution: &'static str,
    pub(crate) flaws: &'static [Flaw],
}

/// One change that makes the solution fail.
pub(crate) struct Flaw {
    /// The folder for the verdict that it must get, and a name.
    pub(crate) path: &'static str,
    /// A sentence for the top of the file.
    pub(crate) fault: &'static str,
    pub(crate) right: &'static str,
    pub(crate) wrong: &'static str,
}

pub(crate) struct Package {
    pub(crate) title: &'static str,
    pub(crate) seconds: u64,
    pub(crate) mebibytes: u64,
    pub(crate) suite: Suite,
    pub(crate) contents: Contents,
}

impl Package {
    /// Each by its path in the package.
    pub(crate) fn files(&self) -> Vec<(String, Vec<u8>)> {
        let Contents { statement, picture, validator, solution, flaws, .. } = self.contents;
        let mut files = vec![
            ("problem.yaml".into(), self.settings().into()),
            // Judges that know only the older format look for the time limit here.
            (".timelimit".into(), format!("{}\n", self.seconds).into()),
            ("data/testdata.yaml".into(), "output_validator_flags: case_sensitive\n".into()),
            ("statement/problem.en.tex".into(), statement.into()),
            ("statement/sample.png".into(), picture.into()),
            ("input_validators/format.ctd".into(), validator.into()),
            ("submissions/accepted/solution.cpp".into(), solution.into()),
        ];
        files.extend(flaws.iter().map(|Flaw { path, fault, right, wrong }| {
            let text = format!("// {fault}\n{}", solution.replacen(right, wrong, 1));
            (format!("submissions/{path}.cpp"), text.into())
        }));
        files
    }

    fn settings(&self) -> String {
        let Self { title, seconds, mebibytes, contents: Contents { source, .. }, .. } = self;
        format!(
            "problem_format_version: 2023-07-draft\n\
            name: {title}\n\
            uuid: {}\n\
            source: {source}\n\
            license: permission\n\
            rights_owner: The Sidestep authors\n\
            # These suit C, C++ and Rust. Java needs twice the time and Python ten times, with 2 s\n\
            # and 512 MiB more for either.\n\
            limits:\n  time_limit: {seconds}\n  memory: {mebibytes}\n",
            self.uuid()
        )
    }

    /// Of version 4. Packages with the same data have the same one.
    fn uuid(&self) -> String {
        let stream =
            self.title.bytes().map(u64::from).sum::<u64>() * 2 + u64::from(self.suite.heavy);
        let mut rng = Rng::new(self.suite.seed, stream);
        let digit = |place| match place {
            'x' => format!("{:x}", rng.within(0..=15)),
            other => other.into(),
        };
        "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".chars().map(digit).collect()
    }
}

/// Whether the format allows a package to have this folder's name.
pub(crate) fn is_short_name(folder: &Path) -> bool {
    let folder = path::absolute(folder).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
