//! One text file for each student.
//!
//! It holds nothing from the inputs that gave the marks. Its failing input is searched for anew, from the
//! seed that everyone shares.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;

use super::overwrite::take_over;
use super::row::{ACCEPTED, Row};
use crate::failure::{Outcome, unwritable};
use crate::judging::{Mark, Platform, Program, Student, Symptoms, Verdict};
use crate::output::{self, counted};
use crate::problems::Definition;
use crate::shapes::{schedule, suite};
use crate::stress::{self, DEFAULT_TIME, Settings};
use crate::terminal::{printable, printable_with_tabs};

const SHRINK_TIME: Duration = Duration::from_secs(5);
const MOST_INPUT_LINES: usize = 60;
const MOST_QUOTED_LINES: usize = 30;
const MOST_COLUMNS: usize = 200;
/// Leaves room for an id and an ending within the 255 that a file's name may have.
const MOST_NAME_BYTES: usize = 120;

/// The file for each student. No two differ only in letter case, which some disks ignore.
pub(super) fn paths(folder: &Path, students: &[Student]) -> Vec<PathBuf> {
    let mut taken = HashSet::new();
    let path = |student: &Student| {
        let mut names = (1..).map(|number| file_name(student, number));
        folder.join(names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default())
    };
    students.iter().map(path).collect()
}

fn file_name(Student { name, id, platform, .. }: &Student, number: usize) -> String {
    let is_moodle = *platform == Platform::Moodle;
    // Moodle takes what follows the first `_` for the id, and skips a name that starts with `.` or `~`.
    let is_plain =
        |c: char| !(c.is_control() || r#"/\:*?"<>|"#.contains(c) || (is_moodle && c == '_'));
    let spell = |text: &str| {
        text[..text.floor_char_boundary(MOST_NAME_BYTES)].replace(|c| !is_plain(c), " ")
    };
    let name = match spell(name).trim_start_matches(['.', '~', '-', ' ']).trim_end() {
        "" => "student".to_owned(),
        name => name.to_owned(),
    };
    let name = if number == 1 { name } else { format!("{name} ({number})") };
    match (platform, id.as_deref().map(|id| spell(&id[..id.floor_char_boundary(40)]))) {
        (Platform::Moodle, Some(id)) => format!("{name}_{id}_assignsubmission_file_feedback.txt"),
        (Platform::Canvas, Some(id)) => format!("{name}_{id}.txt"),
        _ => format!("{name}.txt"),
    }
}

/// Writes a student's file, with `evidence` of what is wrong. A different one there is first copied.
pub(super) fn write(path: &Path, title: &str, row: &Row, evidence: &str) -> Outcome {
    let text = text(title, row, evidence);
    if fs::read(path).is_ok_and(|earlier| earlier == text.as_bytes()) {
        return Ok(());
    }
    take_over(path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|error| unwritable(path, error))
}

fn text(title: &str, row: &Row, evidence: &str) -> String {
    let Some(standing) = &row.standing else { return String::new() };
    let mut paragraphs = vec![format!("{title}: feedback for {}", printable(&standing.student))];
    paragraphs.push(match standing.score {
        Some(score) => format!("Score: {score} of 100\n{}", by_group(&standing.groups)),
        None => "There is no score yet, since your work could not be judged.".into(),
    });
    if !row.file.is_empty() {
        paragraphs.push(format!("Graded: {}", printable(&row.file)));
    }
    paragraphs.extend(row.note.as_deref().map(printable));
    paragraphs.push(evidence.into());
    paragraphs.extend(
        row.likely_cause.as_ref().map(|cause| format!("Likely cause: {}", printable(&cause.0))),
    );
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n") + "\n"
}

fn by_group(marks: &[Mark]) -> String {
    let width = marks.iter().map(|mark| mark.name.chars().count()).max().unwrap_or(0);
    let line = |Mark { name, score, out_of, verdict }: &Mark| {
        let trouble = verdict.filter(|&verdict| verdict != ACCEPTED).map_or("", in_words);
        format!("  {:<width$}  {score:>4} of {out_of:<4}  {trouble}", printable(name))
            .trim_end()
            .to_owned()
    };
    marks.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn in_words(verdict: &str) -> &'static str {
    match verdict {
        "WA" => "wrong answer",
        "TLE" => "too slow",
        "MLE" => "too much memory",
        "OLE" => "too much output",
        _ => "crashed",
    }
}

pub(super) fn compilers_message(message: &str) -> String {
    quoted("It does not compile", message, MOST_QUOTED_LINES)
}

/// Looks for a small public input on which a program fails, and tells of it.
pub(super) fn failing_input<P: Definition>(program: &Program, heavy: bool) -> Outcome<String> {
    let mut settings = Settings {
        program: program.clone(),
        jobs: NonZeroUsize::MIN,
        seed: suite::DEFAULT_SEED,
        unsettled: false,
        heavy,
        most_runs: usize::MAX,
        search_time: DEFAULT_TIME,
        shrink_time: SHRINK_TIME,
    };
    let progress = ProgressBar::hidden();
    let (totals, Some(found)) = stress::search::<P>(&settings, &progress)? else {
        return Ok("No input that can be shown was found to fail. The groups above say where marks were lost.".into());
    };
    // What is too slow or too large only for a large input stays so, and each try takes long.
    if matches!(found.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        && found.largest() > schedule::SMALL as usize
    {
        settings.shrink_time = Duration::ZERO;
    }
    let attempt = stress::reduce(&settings, found, totals.quickest, &progress)?.attempt;
    let symptoms = Symptoms::of(&attempt.verdict, &attempt.run, program.limits);
    let failure = format!("{}{}", in_words(attempt.verdict.code()), symptoms.suffix());
    if attempt.input.lines().count() > MOST_INPUT_LINES {
        let (size, problem) = (counted(attempt.largest(), P::ITEM), P::PROBLEM);
        let flag = if heavy { " --heavy" } else { "" };
        return Ok(format!(
            "It fails on an input with {size} ({failure}). That is too long to show here, but this command \
            looks for it and saves it:\n\n    sidestep stress {problem}{flag} -- YOUR_PROGRAM"
        ));
    }
    let mut parts = vec![
        quoted(&format!("It fails on this input ({failure})"), &attempt.input, MOST_INPUT_LINES),
        quoted("The right answer", &attempt.expected, MOST_INPUT_LINES),
        quoted(
            "Your program's answer",
            &String::from_utf8_lossy(&attempt.run.output),
            MOST_QUOTED_LINES,
        ),
    ];
    let crash = symptoms.excerpt().collect::<Vec<_>>().join("\n");
    parts.extend(
        (!crash.is_empty()).then(|| quoted("Its error message", &crash, MOST_QUOTED_LINES)),
    );
    Ok(parts.join("\n\n"))
}

fn quoted(heading: &str, text: &str, most_lines: usize) -> String {
    let mut lines = text.lines();
    let spell =
        |line| format!("    {}", printable_with_tabs(&output::shortened(line, MOST_COLUMNS)));
    let mut shown: Vec<_> = lines.by_ref().take(most_lines).map(spell).collect();
    shown.extend(lines.next().map(|_| "    ...".into()));
    if shown.is_empty() {
        format!("{heading}: nothing")
    } else {
        format!("{heading}:\n\n{}", shown.join("\n"))
    }
}
